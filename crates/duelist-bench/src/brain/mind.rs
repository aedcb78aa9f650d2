//! The mind and the staging of an [`AnyBrain`](super::AnyBrain), whatever its kind.

use std::{any::Any, borrow::Cow, sync::Arc};

use duelist_lang::Mind;

const FOREIGN_MIND: &str = "a mind is given only to the kind of brain that it came from";

/// What an agent of an [`AnyBrain`](super::AnyBrain) remembers.
pub struct AnyMind(pub(super) Inner);

pub(super) enum Inner {
    /// It is in the open, so that a program's turn needs no downcast.
    Program(Mind),
    Other(Box<dyn Any + Send>),
}

impl AnyMind {
    /// The plain data of a program's agent, if that is what it is.
    #[inline]
    pub fn plain(&self) -> Option<&Mind> {
        match &self.0 {
            Inner::Program(mind) => Some(mind),
            Inner::Other(_) => None,
        }
    }

    pub(super) fn new(mind: impl Any + Send) -> AnyMind {
        let mind: Box<dyn Any + Send> = Box::new(mind);
        AnyMind(mind.downcast().map_or_else(Inner::Other, |plain| Inner::Program(*plain)))
    }

    pub(super) fn own<M: Any>(&self) -> &M {
        let mind: &dyn Any = match &self.0 {
            Inner::Program(mind) => mind,
            Inner::Other(mind) => &**mind,
        };
        mind.downcast_ref().expect(FOREIGN_MIND)
    }

    pub(super) fn own_mut<M: Any>(&mut self) -> &mut M {
        let mind: &mut dyn Any = match &mut self.0 {
            Inner::Program(mind) => mind,
            Inner::Other(mind) => &mut **mind,
        };
        mind.downcast_mut().expect(FOREIGN_MIND)
    }
}

/// What is staged for an [`AnyBrain`](super::AnyBrain). It is empty until something is.
#[derive(Clone, Default)]
pub struct AnyStaging(Option<Arc<dyn Any + Send + Sync>>);

impl AnyStaging {
    pub(super) fn own<S: Any + Clone + Default>(&self) -> Cow<'_, S> {
        let staged = self.0.as_ref().and_then(|staged| staged.downcast_ref());
        staged.map_or_else(|| Cow::Owned(S::default()), Cow::Borrowed)
    }

    /// Clones share what is staged, so the change is made to a copy.
    pub(super) fn change<S: Any + Clone + Default + Send + Sync, R>(
        &mut self,
        change: impl FnOnce(&mut S) -> R,
    ) -> R {
        let mut staging = self.own::<S>().into_owned();
        let result = change(&mut staging);
        self.0 = Some(Arc::new(staging));
        result
    }
}
