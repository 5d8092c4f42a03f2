//! Reading lists and subjects, which are made of phrases.

use super::line::{Line, Phrase, Place};
use super::word::{Class, Word};

const LONGEST_LIST: usize = 20;
/// The most tokens in brackets, or from a subject to its verb.
const LONGEST_ASIDE: Place = 60;

impl Line<'_> {
    /// The place after the brackets that open at `place` (or before those that close there).
    fn skip_brackets(&self, place: Place, step: Place) -> Place {
        let (near, far) =
            if step > 0 { (Class::Open, Class::Close) } else { (Class::Close, Class::Open) };
        if !self.is(place, near) {
            return place;
        }
        let mut places = (1..LONGEST_ASIDE).map(|steps| place + steps * step);
        places.find(|&end| self.is(end, far)).map_or(place, |end| end + step)
    }

    /// Adds the phrases that follow the last of `list`: "*a*, b and c".
    pub fn extend_after(&self, list: &mut Vec<Phrase>, read: fn(&Self, Place) -> Option<Phrase>) {
        while let Some(last) = list.last().filter(|_| list.len() < LONGEST_LIST) {
            let place =
                self.skip_brackets(last.end + Place::from(self.is(last.end, Class::Quote)), 1);
            let comma = Place::from(self.is(place, Class::Comma));
            let closes = self.is(place + comma, Class::Conjunction);
            let next = place + comma + Place::from(closes);
            let Some(phrase) = read(self, next).filter(|_| next > place) else { return };
            // After a comma, a phrase that the list does not go on from starts the next clause.
            let after = self.at(phrase.end);
            if !closes && (after.is_content() || after.is(Class::Function)) {
                return;
            }
            list.push(phrase);
            if closes {
                return;
            }
        }
    }

    /// Adds the phrases that come before the last of `list`: "a, b, *c*".
    pub fn extend_before(&self, list: &mut Vec<Phrase>) {
        while let Some(last) = list.last().filter(|_| list.len() < LONGEST_LIST) {
            let place = self.skip_padding(last.start - 1, -1);
            if !self.is(place, Class::Comma) && !self.is(place, Class::Conjunction) {
                return;
            }
            let Some(phrase) = self.phrase_before(self.skip_brackets(place - 1, -1) + 1) else {
                return;
            };
            // "In winter, wolves and other animals"
            let link = self.skip_padding(phrase.start - 1, -1);
            if self.is(link, Class::Preposition) && self.is(link - 1, Class::Stop) {
                return;
            }
            list.push(phrase);
        }
    }

    /// The subject of the verb at `verb`.
    pub fn subject(&self, verb: Place) -> Option<Phrase> {
        if self.is(verb - 1, Class::Pronoun) {
            // A paragraph goes on about its first subject: "A poodle has curls. It is a dog."
            let first =
                self.phrase_after(0).filter(|first| first.end < verb && verb < LONGEST_ASIDE)?;
            return self.is(verb - 2, Class::Stop).then_some(first);
        }
        let end = self.skip_brackets(verb - 1, -1) + 1;
        // "The puma, also called the cougar, is"
        if self.is(end - 1, Class::Comma) {
            let start = (0.max(end - LONGEST_ASIDE)..end)
                .rev()
                .find(|start| self.is(start - 1, Class::Stop))?;
            let first = self.phrase_after(start)?;
            let next = self.at(first.end);
            return (next.is(Class::Comma) || next.is(Class::Open) || next.is(Class::Conjunction))
                .then_some(first);
        }
        let phrase = self.phrase_before(end)?;
        // "Salem, Oregon is a city"
        if self.is(phrase.start - 1, Class::Comma) && self.at(phrase.head).has(Word::CAPITAL) {
            let is_name = |name: &Phrase| self.at(name.head).has(Word::CAPITAL) && name.start == 0;
            return self.phrase_before(phrase.start - 1).filter(is_name).or(Some(phrase));
        }
        // The phrase in "the capital of *France* is" is no subject.
        (!self.is(self.skip_padding(phrase.start - 1, -1), Class::Preposition)).then_some(phrase)
    }
}
