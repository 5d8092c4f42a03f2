//! The title, author and date in a TEI header.

use super::Tag;
use crate::Result;
use crate::read::Sink;
use crate::read::prose::tidied;

/// Where a date is given, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Dated {
    /// The electronic edition, which counts only for a text that has no earlier source.
    Edition,
    Source,
    Creation,
    FirstEdition,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Other,
    Titles,
    Dates(Dated),
    Title,
    Author,
    Date(Dated),
    /// Inside one of the last three.
    Inner,
}

/// The default passes over the header, as it should over that of a whole collection.
#[derive(Default)]
pub struct Header {
    wanted: bool,
    open: Vec<Place>,
    text: String,
    title: Option<String>,
    authors: Vec<String>,
    date: Option<(Dated, String)>,
    has_source: bool,
}

impl Header {
    pub fn of_a_text() -> Self {
        Self { wanted: true, ..Self::default() }
    }

    /// Says whether to go into an element, which is `<teiHeader>` or is inside it.
    pub fn open(&mut self, tag: &Tag) -> bool {
        use Place::{Author, Date, Dates, Inner, Other, Title, Titles};
        let place = match (self.open.last().copied().unwrap_or(Other), tag.name) {
            (_, "note" | "idno" | "availability" | "respStmt") => return false,
            (Title | Author | Date(_) | Inner, name) => {
                // The parts of a name often have no space between them.
                if name.ends_with("ame") || matches!(name, "nameLink" | "lb") {
                    self.text.push(' ');
                }
                Inner
            }
            (Other, "teiHeader" | "fileDesc" | "profileDesc") if self.wanted => Other,
            (Other, "titleStmt") => Titles,
            (Other, "publicationStmt") => Dates(Dated::Edition),
            (Other, "sourceDesc") => Dates(Dated::Source),
            (Other, "creation" | "settingDesc") => Dates(Dated::Creation),
            (Titles, "title") => Title,
            (Titles, "author") => Author,
            (Other | Titles, _) | (Dates(_), "author" | "editor" | "title") => return false,
            (Dates(dated), "date" | "origDate") => {
                let given = ["when", "from", "notBefore"].into_iter().find_map(|key| tag.get(key));
                if let Some(date) = given {
                    self.note_date(dated, date);
                    return false;
                }
                Date(dated)
            }
            (Dates(dated), name) => {
                let is_citation = name.starts_with("bibl") || name == "msDesc";
                self.has_source |= is_citation && dated == Dated::Source;
                match tag.get("type").as_deref() {
                    Some("digitalSource") => return false,
                    Some("firstEdition") => Dates(Dated::FirstEdition),
                    _ => Dates(dated),
                }
            }
        };
        if place != Inner {
            self.text.clear();
        }
        self.open.push(place);
        true
    }

    pub fn text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// At the header's own end, sets the fields of the current record.
    pub fn close(&mut self, sink: &mut Sink) -> Result<()> {
        let value = || Some(tidied(&self.text)).filter(|value| !value.is_empty());
        match self.open.pop() {
            Some(Place::Title) if self.title.is_none() => self.title = value(),
            Some(Place::Author) => self.authors.extend(value()),
            Some(Place::Date(dated)) => {
                value().into_iter().for_each(|date| self.note_date(dated, date))
            }
            _ => {}
        }
        if !self.open.is_empty() {
            return Ok(());
        }
        let Self { title, authors, date, has_source, .. } = std::mem::take(self);
        let date = date.filter(|(dated, _)| *dated > Dated::Edition || !has_source);
        let date = date.map(|(_, date)| date).unwrap_or_default();
        // Dates such as `1913/1914` and `c. 1850` stay text, but their year can be selected by.
        let year = date.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4);
        let fields = [
            ("title", &*title.unwrap_or_default()),
            ("author", &authors.join("; ")),
            ("date", &date),
            ("year", year.unwrap_or("")),
        ];
        let mut given = fields.into_iter().filter(|(_, value)| !value.is_empty());
        given.try_for_each(|(name, value)| sink.field(name, value))
    }

    fn note_date(&mut self, dated: Dated, date: String) {
        if self.date.as_ref().is_none_or(|(known, _)| dated > *known) {
            self.date = Some((dated, date));
        }
    }
}
