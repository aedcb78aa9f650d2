//! A hash that is the same on every platform and in every release.

use serde::{Deserialize, Serialize};

use crate::hex::Hex;

/// A running 64-bit hash of a sequence of integers. It detects change, not tampering.
///
/// Saved replays hold these hashes, so the function is fixed here, where `std::hash` makes no such
/// promise. Each word passes through the SplitMix64 mixer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Hex", try_from = "Hex")]
pub struct Digest(u64);

impl From<Digest> for Hex {
    fn from(digest: Digest) -> Hex {
        Hex(digest.0.into())
    }
}

impl TryFrom<Hex> for Digest {
    type Error = std::num::TryFromIntError;

    fn try_from(hex: Hex) -> Result<Digest, Self::Error> {
        hex.0.try_into().map(Digest)
    }
}

impl Digest {
    /// The hash of a whole sequence.
    pub fn of(words: impl IntoIterator<Item = u64>) -> u64 {
        let mut digest = Digest::default();
        words.into_iter().for_each(|word| digest.add(word));
        digest.finish()
    }

    /// Takes in one more word.
    #[inline]
    pub fn add(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ (mixed >> 31);
    }

    /// Takes in two 32-bit words as one.
    #[inline]
    pub fn add_pair(&mut self, high: u32, low: u32) {
        self.add(u64::from(high) << 32 | u64::from(low));
    }

    /// The hash of the words so far.
    pub fn finish(self) -> u64 {
        self.0
    }
}
