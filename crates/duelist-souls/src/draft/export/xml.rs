//! XML whose faults name their line.

use duelist_core::Place;
use duelist_lang::Diagnostic;
use roxmltree::{Document, Node};

use duelist_lang::text::File;

/// The parser recurses. An export is under ten elements deep.
const MAX_DEPTH: usize = 64;

/// How much of a line an error shows. A whole export can be on one line.
const SHOWN: usize = 200;

pub(super) fn parse(file: &File) -> Result<Document<'_>, Diagnostic> {
    if let Some(at) = too_deep(&file.text) {
        return Err(error(file, at, format!("this XML is more than {MAX_DEPTH} elements deep")));
    }
    Document::parse(&file.text).map_err(|cause| {
        let at = match cause {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                file.text.trim_end().len()
            }
            _ => offset(&file.text, cause.pos()),
        };
        error(file, at, format!("this is not well-formed XML: {cause}")).help("export it again")
    })
}

fn offset(text: &str, position: roxmltree::TextPos) -> usize {
    let lines = text.split_inclusive('\n').take(position.row as usize - 1);
    let line: usize = lines.map(str::len).sum();
    line + text[line..].chars().take(position.col as usize - 1).map(char::len_utf8).sum::<usize>()
}

/// Where the nesting first passes the limit.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    text.match_indices('<').map(|(at, _)| at).find(|&at| {
        let tag = text[at + 1..].split('<').next().unwrap_or("").trim_end();
        match tag.bytes().next() {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'!' | b'?') => {}
            _ => depth += usize::from(!tag.ends_with("/>")),
        }
        depth > MAX_DEPTH
    })
}

fn error(file: &File, at: usize, message: String) -> Diagnostic {
    let mut place = Place::find(&file.path, &file.text, at..at);
    if place.text.len() > SHOWN {
        let rest = &place.text[place.span.start..];
        place.text = rest[..rest.floor_char_boundary(SHOWN)].into();
        place.span = 0..0;
    }
    Diagnostic::new(message).at(place)
}

/// An element, and the file that it is in.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    file: &'a File,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub(super) fn root(file: &'a File, document: &'a Document<'a>) -> Element<'a> {
        Element { file, node: document.root_element() }
    }

    pub(super) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or("").trim()
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    pub(super) fn children(self, name: &'a str) -> impl Iterator<Item = Element<'a>> {
        let named = self.node.children().filter(move |node| node.has_tag_name(name));
        named.map(move |node| Element { node, ..self })
    }

    pub(super) fn child(self, name: &'a str) -> Option<Element<'a>> {
        self.children(name).next()
    }

    /// The elements called `item` in the child called `list`.
    pub(super) fn items(self, list: &'a str, item: &'a str) -> impl Iterator<Item = Element<'a>> {
        self.children(list).flat_map(move |list| list.children(item))
    }

    /// The number in the child called `name`.
    pub(super) fn read<T>(
        self,
        name: &'a str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        let lacking = || self.error(format!("this `{}` has no `{name}`", self.name()));
        let child = self.child(name).ok_or_else(lacking)?;
        let text = child.text();
        parse(text).ok_or_else(|| child.error(format!("`{name}` cannot be `{text}`")))
    }

    pub(super) fn error(self, message: String) -> Diagnostic {
        error(self.file, self.node.range().start, message)
    }
}
