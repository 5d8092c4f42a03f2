//! What `&name;` stands for: a character, or text that the document itself declares. Entities in
//! other files are never fetched.

use hashbrown::HashMap;
use html_escape::decode_html_entities;

use crate::words::elements;
use crate::{Error, Result, ensure};

/// How many entities may be inside one another.
const MAX_DEPTH: usize = 8;
/// Declared entities may add this many bytes, and [`BYTES_PER_USE`] for each one in the text.
const ALWAYS_ALLOWED: usize = 1 << 20;
const BYTES_PER_USE: usize = 256;

#[derive(Default)]
pub struct Entities {
    declared: HashMap<String, String>,
    uses: usize,
    added: usize,
}

impl Entities {
    /// Notes each `<!ENTITY name "text">` of a document type declaration.
    pub fn declare(&mut self, declarations: &str) {
        let mut rest = declarations;
        while let Some(at) = rest.find(['<', '"', '\'']) {
            let (opener, after) = rest[at..].split_at(1);
            if let Some(declaration) = after.strip_prefix("!ENTITY")
                && let Some((name, value)) =
                    declaration.trim_start().split_once(char::is_whitespace)
                && let Some(quote @ ('"' | '\'')) = value.trim_start().chars().next()
                && let Some(text) = value.split(quote).nth(1)
            {
                self.declared.entry_ref(name).or_insert(text.into());
            }
            // Nothing is declared inside a comment, an instruction or a quoted text.
            let closer = match opener {
                "<" if after.starts_with("!--") => "-->",
                "<" if after.starts_with('?') => "?>",
                "<" => "",
                quote => quote,
            };
            rest = after.split_once(closer).map_or("", |(_, rest)| rest);
        }
    }

    pub fn text_of(&mut self, name: &str) -> Result<String> {
        let (mut text, mut added) = (String::new(), self.added);
        self.uses += 1;
        self.expand(name, 0, &mut added, &mut text)?;
        self.added = added;
        Ok(text)
    }

    fn expand(&self, name: &str, depth: usize, added: &mut usize, text: &mut String) -> Result<()> {
        let Some(mut rest) = self.declared.get(name).map(String::as_str) else {
            return character(name).map(|character| text.push_str(&character));
        };
        *added += rest.len();
        ensure!(
            depth < MAX_DEPTH && *added <= ALWAYS_ALLOWED + BYTES_PER_USE * self.uses,
            Limit,
            "the entity &{name}; is nested more than {MAX_DEPTH} deep or adds over 1MB, the limits"
        );
        while let Some(at) = rest.find(['&', '<']) {
            text.push_str(&rest[..at]);
            rest = &rest[at..];
            let end =
                rest[1..].find([';', '&', ' ']).filter(|&end| rest[1 + end..].starts_with(';'));
            let length = if let Some((.., length)) = elements::tag(rest) {
                length
            } else if let Some(end) = end.filter(|_| rest.starts_with('&')) {
                self.expand(&rest[1..=end], depth + 1, added, text)?;
                end + 2
            } else {
                text.push_str(&rest[..1]);
                1
            };
            rest = &rest[length..];
        }
        text.push_str(rest);
        Ok(())
    }
}

/// A character by its number, or by its name in XML or HTML.
fn character(name: &str) -> Result<String> {
    let written = format!("&{name};");
    let decoded = decode_html_entities(&written);
    match name.strip_prefix('#') {
        _ if decoded != written => Ok(decoded.into_owned()),
        // A control character.
        Some(_) => Ok(" ".into()),
        // `R&D costs;` has a bare ampersand.
        None if name.contains(char::is_whitespace) => Ok(written),
        None => Err(Error::Input(format!(
            "the entity {written} is not defined in this file, and other files are never fetched: \
             put its text in its place"
        ))),
    }
}
