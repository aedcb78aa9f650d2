//! From a file's bytes to text. No other place in Duelist does this.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector reads only a few megabytes a second, so it is shown this much beyond the ASCII.
const SAMPLE_BYTES: usize = 1 << 16;

/// The detector takes its hint as a web domain. This one says that a few accents are likelier to be
/// Western Europe's than another region's: without it, `Hélène` reads as `Hélčne`.
const WESTERN_EUROPE: &[u8] = b"fr";

/// The text in these bytes, with `\n` at the end of each line.
///
/// They are read as a web browser reads a page that names no encoding: by the byte order mark, which
/// is dropped, or else as `chardetng` finds likeliest.
pub fn decode(bytes: &[u8]) -> String {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let (text, ..) = detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow).decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}
