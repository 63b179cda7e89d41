//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Goes by a byte order mark, then by `declared`, then by a guess. Also tells whether some bytes
/// made no sense in that encoding, and became U+FFFD.
pub fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> (String, bool) {
    let encoding = declared.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    let (text, _, damaged) = encoding.decode(bytes);
    (text.into_owned(), damaged)
}
