//! Any other XML: each element of a given name is a record, and what surrounds it is its metadata.

use hashbrown::HashMap;

use super::{Tag, Visitor, walk};
use crate::read::Sink;
use crate::read::batch::Break;
use crate::read::prose::{break_at, separate, tidied};
use crate::read::source::{Source, lines};
use crate::words::elements::{is_inline, raised};
use crate::{Error, Result};

/// An element with more text than this is no field.
const MAX_VALUE: usize = 1 << 16;
/// How many fields an element remembers, and how many names an error chooses from.
const MAX_NAMES: usize = 200;

pub fn read(mut source: Source, element: Option<&str>, sink: &mut Sink) -> Result<()> {
    let before = sink.records();
    let wanted =
        element.map(|name| name.trim_matches(['<', '>']).rsplit(':').next().unwrap_or(name));
    let (open, record, sizes, at_edge) = Default::default();
    let mut records = Records { sink, wanted, open, record, sizes, at_edge };
    let outcome = walk(&mut source, &mut records);
    if wanted.is_some() && (outcome.is_err() || records.sink.records() > before) {
        return outcome;
    }
    if records.sizes.is_empty() || matches!(outcome, Err(Error::Interrupted)) {
        return outcome;
    }
    let mut names: Vec<_> = records.sizes.into_iter().collect();
    names.sort_by(|(name, size), (other, other_size)| (other_size, name).cmp(&(size, other)));
    let names: Vec<_> = names.iter().take(5).map(|(name, _)| name).collect();
    let cause = element.map_or("is XML, but not TEI".into(), |name| format!("has no <{name}>"));
    Err(Error::Input(format!(
        "{} {cause}: name the element that holds the text with text= (these hold the most: {names:?})",
        source.name
    )))
}

/// An open element outside any record.
#[derive(Default)]
struct Element {
    name: String,
    text: String,
    /// Whether some of `text` is directly inside it.
    has_own_text: bool,
    /// Its attributes, and what its children have said. Records inside it inherit them.
    fields: Vec<Field>,
    /// The name of its last child that was or held a record.
    holder: Option<String>,
}

struct Field {
    name: String,
    value: String,
    /// Whether a record has had this value, so that another may take its place.
    used: bool,
}

#[derive(Default)]
struct Record {
    text: String,
    /// What each open element in it ends, from the record's own on, and whether it parts words.
    open: Vec<(Option<Break>, bool)>,
    /// Whether an element has just closed.
    after_element: bool,
    /// Whether no text has come since a `<sup>` opened.
    raising: bool,
}

struct Records<'s, 'a> {
    sink: &'s mut Sink<'a>,
    wanted: Option<&'s str>,
    open: Vec<Element>,
    record: Record,
    /// How much text the elements of each name hold.
    sizes: HashMap<String, usize>,
    /// Whether an element that parts words has opened or closed since the last text.
    at_edge: bool,
}

impl Records<'_, '_> {
    fn begin_record(&mut self, tag: &Tag, line: u64) -> Result<()> {
        self.sink.record(line, false)?;
        // The first value of a field stands, so the innermost element goes first.
        tag.attributes().try_for_each(|(name, value)| self.sink.field(name, &value))?;
        let mut child = tag.name.to_owned();
        for element in self.open.iter_mut().rev() {
            // What an earlier element like this one said, for lack of a text, was about itself.
            element.fields.retain(|field| field.name.split('.').next() != Some(&child));
            for field in &mut element.fields {
                field.used = true;
                self.sink.field(&field.name, &field.value)?;
            }
            element.holder = Some(std::mem::replace(&mut child, element.name.clone()));
        }
        Ok(())
    }

    /// Passes what an element without records says to its parent, as `name` or `name.inner`.
    fn close_outside(&mut self) -> Result<()> {
        let closed = self.open.pop().expect("only open elements are closed");
        let Some(parent) = self.open.last_mut().filter(|_| closed.holder.is_none()) else {
            return Ok(());
        };
        self.at_edge = !is_inline(&closed.name);
        if parent.text.len() <= MAX_VALUE {
            if self.at_edge {
                separate(&mut parent.text, &closed.text);
            }
            parent.text.push_str(&closed.text);
        }
        if parent.holder.as_ref() == Some(&closed.name) {
            return Ok(());
        }
        let has_value = closed.has_own_text && closed.text.len() <= MAX_VALUE;
        let own = has_value.then(|| (closed.name.clone(), tidied(&closed.text)));
        let inner = closed.fields.into_iter();
        let inner = inner.map(|field| (format!("{}.{}", closed.name, field.name), field.value));
        for (name, value) in own.into_iter().chain(inner) {
            let room = parent.fields.len() < MAX_NAMES;
            match parent.fields.iter_mut().find(|field| field.name == name) {
                Some(field) if field.used => *field = Field { name, value, used: false },
                // A field that did not come before the first record follows each.
                None if parent.holder.is_some() => self.sink.field(&name, &value)?,
                None if room => parent.fields.push(Field { name, value, used: false }),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Record {
    fn end(&mut self, level: Option<Break>) {
        let Some(level) = level else { return };
        let after_paragraph = self.text.trim_end_matches([' ', '\t']).ends_with("\n\n");
        self.text.truncate(self.text.trim_end().len());
        self.text.push_str(if level == Break::Line && !after_paragraph { "\n" } else { "\n\n" });
    }

    /// A line that is indented goes on with the one before, as programs lay XML out.
    fn push(&mut self, text: &str) {
        for (index, line) in lines(&format!("{text}\n")).enumerate() {
            if index > 0 {
                self.text.push(if line.starts_with([' ', '\t']) { ' ' } else { '\n' });
            }
            self.text.push_str(if index > 0 { line.trim_ascii_start() } else { line });
        }
    }
}

impl Visitor for Records<'_, '_> {
    fn open(&mut self, tag: &Tag, line: u64) -> Result<bool> {
        if !self.record.open.is_empty() {
            let level = match &*tag.name.to_ascii_lowercase() {
                "para" | "paragraph" | "head" | "title" | "sec" => Some(Break::Paragraph),
                "l" | "line" | "item" | "s" | "sentence" => Some(Break::Line),
                name => break_at(name),
            };
            if std::mem::take(&mut self.record.after_element) {
                self.record.text.push(' ');
            }
            self.record.end(level);
            let parts_words =
                !is_inline(tag.name) && tag.get("break").is_none_or(|value| value != "no");
            self.at_edge |= parts_words;
            self.record.raising |= tag.name == "sup";
            self.record.open.push((level, parts_words));
        } else if self.wanted.is_some_and(|wanted| wanted.eq_ignore_ascii_case(tag.name)) {
            self.record.open.push((None, true));
            self.begin_record(tag, line)?;
        } else {
            let attributes = tag.attributes().filter(|(name, _)| *name != "schemaLocation");
            let fields =
                attributes.map(|(name, value)| Field { name: name.into(), value, used: false });
            let (name, fields) = (tag.name.into(), fields.take(MAX_NAMES).collect());
            self.open.push(Element { name, fields, ..Element::default() });
        }
        Ok(true)
    }

    fn close(&mut self, _: u64) -> Result<()> {
        let Some((level, parts_words)) = self.record.open.pop() else {
            return self.close_outside();
        };
        self.record.end(level);
        self.at_edge |= parts_words;
        (self.record.after_element, self.record.raising) = (true, false);
        if self.record.open.is_empty() {
            self.sink.text(std::mem::take(&mut self.record).text.trim())?;
        }
        Ok(())
    }

    fn text(&mut self, text: &str) {
        let at_edge = std::mem::take(&mut self.at_edge);
        if !self.record.open.is_empty() {
            self.record.after_element = false;
            if at_edge {
                separate(&mut self.record.text, text);
            }
            let raising = std::mem::take(&mut self.record.raising);
            self.record.push(&if raising { raised(text) } else { text.into() });
        } else if let Some(element) = self.open.last_mut() {
            let size = text.trim_ascii().len();
            element.has_own_text |= size > 0;
            if element.text.len() <= MAX_VALUE {
                if at_edge {
                    separate(&mut element.text, text);
                }
                element.text.push_str(text);
            }
            if size > 0 && self.sizes.len() < MAX_NAMES {
                *self.sizes.entry_ref(&element.name).or_default() += size;
            }
        }
    }
}
