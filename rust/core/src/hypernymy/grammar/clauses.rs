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

    /// Takes out the entries that share the last one's noun: "*nuclear* and chemical weapons".
    pub fn drop_shared_modifiers(&self, list: &mut Vec<Phrase>) {
        let has_modifier = |last: &Phrase| {
            // "*civil* and other rights"
            (last.start < last.head || self.at(last.start - 1).has(Word::PARTIAL))
                && !self.at(last.head).has(Word::CAPITAL)
        };
        if list.last().is_some_and(has_modifier) {
            let names_a_thing = Word::GERUND | Word::CAPITAL;
            let is_modifier = |word: Word| word.is(Class::Modifier) && !word.has(names_a_thing);
            list.retain(|phrase| !is_modifier(self.at(phrase.head)));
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
            // "Patients with gout rest. It is a disease."
            let disagrees = self.disagrees(first, verb) && self.is(first.end, Class::Preposition);
            // "The answer is that he must go. It is a crime."
            let announces =
                self.at(first.end).has(Word::COPULA) && self.at(first.end + 1).has(Word::WHICH);
            return (self.is(verb - 2, Class::Stop) && !disagrees && !announces).then_some(first);
        }
        let end = self.skip_brackets(verb - 1, -1) + 1;
        // "The puma, also called the cougar, is"
        if self.is(end - 1, Class::Comma) {
            let first = self.phrase_after(self.sentence_start(end - 1)?)?;
            let next = self.at(first.end);
            // "*Iron*(II) oxide, also called wüstite, is"
            let is_aside =
                next.is(Class::Open) && !self.is(self.skip_brackets(first.end, 1), Class::Noun);
            return (next.is(Class::Comma) || is_aside || next.is(Class::Conjunction))
                .then_some(first);
        }
        let phrase = self.phrase_before(end)?;
        // "Salem, Oregon is a city"
        if self.is(phrase.start - 1, Class::Comma) && self.at(phrase.head).has(Word::CAPITAL) {
            let is_name = |name: &Phrase| self.at(name.head).has(Word::CAPITAL) && name.start == 0;
            return self.phrase_before(phrase.start - 1).filter(is_name).or(Some(phrase));
        }
        let link = self.skip_padding(phrase.start - 1, -1);
        // The phrase in "the capital of *France* is" is no subject, but one before a comma may be any object.
        let is_inner = self.is(link, Class::Preposition)
            || self.at(verb).is_word()
                && (self.is_object(link, phrase, verb) || self.is_conjunct(link, phrase, verb));
        (!is_inner).then_some(phrase)
    }

    /// Another name that a subject is given: "the *puma* or cougar is", "the puma (or *cougar*) is".
    pub fn other_name(&self, subject: Phrase) -> Option<Phrase> {
        let link = self.skip_padding(subject.start - 1, -1);
        if self.at(link).has(Word::OR) {
            let opens_sentence =
                |other: &Phrase| self.is(self.skip_padding(other.start - 1, -1), Class::Stop);
            // "a *cat* or dog breed is"
            let is_whole =
                |other: &Phrase| other.start < other.head || subject.start == subject.head;
            return self.phrase_before(link).filter(opens_sentence).filter(is_whole);
        }
        let is_aside = self.is(subject.end, Class::Comma) || self.is(subject.end, Class::Open);
        let link = subject.end + Place::from(is_aside);
        let other = self.at(link).has(Word::OR).then(|| self.phrase_after(link + 1))??;
        (!self.at(other.end).is_word()).then_some(other)
    }

    /// Whether the word at `link` governs a phrase: "what follows the *rules* is", "playing the *piano* is".
    fn is_object(&self, link: Place, phrase: Phrase, verb: Place) -> bool {
        let word = self.at(link);
        word.is_content()
            && (word.has(Word::GERUND) && word.is(Class::Modifier)
                || self.at(link - 1).has(Word::WHO | Word::WHICH | Word::MODAL)
                || self.disagrees(phrase, verb) && !self.at(phrase.head).has(Word::CAPITAL))
    }

    /// Whether a common noun is half of a subject: "the gap between a viola and a *violin* is",
    /// but not "a viola is large and a *violin* is".
    fn is_conjunct(&self, link: Place, phrase: Phrase, verb: Place) -> bool {
        let may_be_verb =
            |place| self.is(place, Class::Function) || self.at(place).has(Word::PREDICATE);
        self.is(link, Class::Conjunction)
            && !self.at(link).has(Word::OR)
            && !self.is(link - 1, Class::Comma)
            && !self.at(phrase.head).has(Word::CAPITAL)
            && self.at(verb).has(Word::COPULA)
            && self
                .sentence_start(link)
                .is_some_and(|start| start < link && !(start..link).any(may_be_verb))
    }

    /// Whether a plural stands with `is` or `was`.
    fn disagrees(&self, subject: Phrase, verb: Place) -> bool {
        self.at(subject.head).has(Word::PLURAL) && self.at(verb).has(Word::COPULA)
    }

    /// Where the sentence or clause that has `place` starts, if that is near.
    fn sentence_start(&self, place: Place) -> Option<Place> {
        (0.max(place + 1 - LONGEST_ASIDE)..=place)
            .rev()
            .find(|start| self.is(start - 1, Class::Stop))
    }
}
