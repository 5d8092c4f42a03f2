//! From bytes to text: the web's encodings, and any others that the embedding program has.

use std::sync::OnceLock;

use encoding_rs::{DecoderResult, Encoding};

use crate::{Error, Result};

/// Appends the text of some bytes, told whether they are the last, and says if they were valid.
pub type Decode = Box<dyn FnMut(&[u8], &mut String, bool) -> bool>;

/// Finds a decoder for a name that is no web label.
pub static OTHER_ENCODINGS: OnceLock<fn(&str) -> Option<Decode>> = OnceLock::new();

pub enum Decoder {
    Web(encoding_rs::Decoder),
    Other(String, Decode),
}

impl Decoder {
    pub fn named(name: &str) -> Result<Self> {
        let other = || Some(Self::Other(name.into(), OTHER_ENCODINGS.get()?(name)?));
        labelled(name).map(|web| Self::Web(web.new_decoder())).or_else(other).ok_or_else(|| {
            Error::Input(format!(
                "unknown encoding {name:?}: try utf-8, utf-16, windows-1252, shift_jis or gbk"
            ))
        })
    }

    /// Defers to a file's byte-order mark and, unless the encoding `is_named` by the user, to XML's
    /// or HTML's declaration.
    pub fn heed(&mut self, start: &[u8], is_named: bool) -> Result<()> {
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        // UTF-32's mark begins like UTF-16's.
        if start.starts_with(b"\xFF\xFE\0\0") || start.starts_with(b"\0\0\xFE\xFF") {
            *self = Self::named("utf-32")?;
        } else if let Some(encoding) = marked.or_else(|| declared(start).filter(|_| !is_named)) {
            *self = Self::Web(encoding.new_decoder());
        }
        Ok(())
    }

    pub fn web(&self) -> Option<&'static Encoding> {
        if let Self::Web(decoder) = self { Some(decoder.encoding()) } else { None }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Web(decoder) => decoder.encoding().name(),
            Self::Other(name, _) => name,
        }
    }

    /// As [`Decode`], except that `stand_in`, if there is one, takes the place of invalid bytes.
    pub fn decode(
        &mut self,
        mut bytes: &[u8],
        text: &mut String,
        last: bool,
        stand_in: Option<char>,
    ) -> bool {
        let decoder = match self {
            Self::Web(decoder) => decoder,
            Self::Other(_, decode) => return decode(bytes, text, last),
        };
        loop {
            text.reserve(bytes.len() + 16);
            let (outcome, read) = decoder.decode_to_string_without_replacement(bytes, text, last);
            bytes = &bytes[read..];
            match (outcome, stand_in) {
                (DecoderResult::InputEmpty, _) => return true,
                (DecoderResult::OutputFull, _) => {}
                (DecoderResult::Malformed(..), Some(stand_in)) => text.push(stand_in),
                (DecoderResult::Malformed(..), None) => return false,
            }
        }
    }
}

/// The encoding with this web label, however Python would punctuate it.
fn labelled(name: &str) -> Option<&'static Encoding> {
    let label =
        name.to_lowercase().replace('_', "-").replace("-sig", "").replace("mac-roman", "mac");
    let labels = [label.replace("16-", "16"), label.replace('-', "")];
    labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// What an XML declaration or an HTML `<meta>` names.
fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&start[..start.len().min(4096)]).to_ascii_lowercase();
    head.trim_ascii_start().starts_with('<').then_some(())?;
    let mut pieces = head.split("<!--");
    let before_comments = pieces.next().into_iter();
    let after_comments = pieces.filter_map(|piece| Some(piece.split_once("-->")?.1));
    let mut tags = before_comments.chain(after_comments).flat_map(|text| text.split('<').skip(1));
    let label = tags.find_map(|tag| declared_by(tag.split_once('>')?.0))?;
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
}

/// The encoding's label in a tag, which is in lower case and without its angle brackets.
fn declared_by(tag: &str) -> Option<&str> {
    let (key, attributes) = match tag.split_once(char::is_whitespace)? {
        ("?xml", attributes) => ("encoding", attributes),
        ("meta", attributes) => ("charset", attributes),
        _ => return None,
    };
    let value =
        attributes.split(key).skip(1).find_map(|rest| rest.trim_start().strip_prefix('='))?;
    value.split(|c: char| c.is_whitespace() || "\"';/".contains(c)).find(|part| !part.is_empty())
}
