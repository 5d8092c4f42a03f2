//! XML, walked as a stream. The readers of TEI, Word and other XML are its visitors.

pub mod docx;
mod entities;
pub mod records;
pub mod tei;
mod tei_header;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use self::entities::Entities;
use super::source::{Source, locate};
use crate::{Error, Result, ensure};

/// How many elements may be inside one another.
const MAX_DEPTH: usize = 256;

trait Visitor {
    /// Says whether to go into an element. If not, it is passed over, and is not closed.
    fn open(&mut self, tag: &Tag, line: u64) -> Result<bool>;
    fn close(&mut self, line: u64) -> Result<()>;
    fn text(&mut self, text: &str);
}

/// A start tag. Names are without their namespace prefixes.
struct Tag<'a> {
    name: &'a str,
    start: &'a BytesStart<'a>,
}

impl Tag<'_> {
    fn attributes(&self) -> impl Iterator<Item = (&str, String)> {
        let mut attributes = self.start.attributes();
        // The check for repeated names takes quadratic time.
        attributes.with_checks(false);
        let attributes =
            attributes.flatten().filter(|pair| pair.key.as_namespace_binding().is_none());
        attributes.map(|attribute| {
            let value = html_escape::decode_html_entities(&attribute.value);
            (attribute.key.local_name().into_inner(), value.into_owned())
        })
    }

    fn get(&self, name: &str) -> Option<String> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

/// The name of the element that a document begins with.
pub fn root(start: &str) -> Option<String> {
    let mut reader = Reader::from_str(start);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().into_inner().into());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Shows a document to a visitor. Errors get the file and the line.
fn walk(source: &mut Source, visitor: &mut impl Visitor) -> Result<()> {
    let mut reader = Reader::from_reader(source.stream());
    reader.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut walk) = (Vec::new(), Walk::default());
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let stream = reader.get_mut();
        let line = stream.end_item()?;
        let is_tag = matches!(event, Ok(Event::Start(_) | Event::End(_) | Event::Empty(_)));
        let outcome = match event {
            Ok(Event::Eof) if walk.depth == 0 => return Ok(()),
            Ok(event) => walk.take(&event, line, visitor),
            Err(quick_xml::Error::IllFormed(cause)) => Err(ill_formed(&cause)),
            Err(error) => Err(ill_formed(&error)),
        };
        outcome.map_err(|error| locate(error, stream.name(), line))?;
        // The parser would copy the text after a tag, and check once more that it is UTF-8.
        if is_tag
            && let Some(text) = stream.take_until(b'<', b'&')
            && walk.is_reading()
        {
            visitor.text(text);
        }
    }
}

fn ill_formed(cause: &dyn std::fmt::Display) -> Error {
    Error::Input(format!("this is not well-formed XML ({cause})"))
}

#[derive(Default)]
struct Walk {
    depth: usize,
    /// The depth of the element that is being passed over.
    skipped: Option<usize>,
    entities: Entities,
}

impl Walk {
    fn is_reading(&self) -> bool {
        self.skipped.is_none() && self.depth > 0
    }

    fn open(&mut self, start: &BytesStart, line: u64, visitor: &mut impl Visitor) -> Result<()> {
        self.depth += 1;
        let fits = self.depth <= MAX_DEPTH;
        ensure!(fits, Limit, "elements are nested more than {MAX_DEPTH} deep, the limit");
        let tag = Tag { name: start.local_name().into_inner(), start };
        if self.skipped.is_none() && !visitor.open(&tag, line)? {
            self.skipped = Some(self.depth);
        }
        Ok(())
    }

    fn close(&mut self, line: u64, visitor: &mut impl Visitor) -> Result<()> {
        if self.skipped.is_none() {
            visitor.close(line)?;
        }
        self.skipped.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn take(&mut self, event: &Event, line: u64, visitor: &mut impl Visitor) -> Result<()> {
        match event {
            Event::Start(start) => self.open(start, line, visitor)?,
            Event::End(_) => self.close(line, visitor)?,
            Event::Empty(start) => {
                self.open(start, line, visitor)?;
                self.close(line, visitor)?;
            }
            Event::Eof => {
                return Err(Error::Input(
                    "an element is never closed: is the file cut short?".into(),
                ));
            }
            Event::DocType(declarations) => self.entities.declare(declarations),
            _ if !self.is_reading() => {}
            Event::Text(text) => visitor.text(text),
            Event::CData(text) => visitor.text(text),
            Event::GeneralRef(name) => visitor.text(&self.entities.text_of(name)?),
            _ => {}
        }
        Ok(())
    }
}
