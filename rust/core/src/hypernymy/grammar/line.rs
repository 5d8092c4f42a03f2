//! Reading noun phrases off a line, by word class alone.

use super::word::{Class, Word};
use crate::corpus::type_of;

/// A place in a line. Places before and after it hold [`Word::EDGE`].
pub type Place = isize;

const LONGEST_PHRASE: Place = 10;

/// The tokens `start..end`, without the determiners before them.
#[derive(Clone, Copy)]
pub struct Phrase {
    pub start: Place,
    pub head: Place,
    pub end: Place,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The position of its first token in the corpus.
    pub start: u64,
    pub tokens: &'a [u32],
    pub words: &'a [Word],
    /// Whether nouns can be told from other content words. If not, a phrase is one word.
    pub knows_nouns: bool,
    /// Whether a phrase's head is its first noun, as in French, and not its last.
    pub head_first: bool,
}

impl Line<'_> {
    #[inline]
    pub fn at(&self, place: Place) -> Word {
        self.tokens.get(place as usize).map_or(Word::EDGE, |&token| self.words[type_of(token)])
    }

    #[inline]
    pub fn is(&self, place: Place, class: Class) -> bool {
        self.at(place).is(class)
    }

    /// Whether the token stands between the parts of a word such as `meat-eating`.
    #[inline]
    pub fn joins(&self, place: Place) -> bool {
        self.is(place, Class::Hyphen)
    }

    #[inline]
    fn is_noun(&self, place: Place) -> bool {
        self.is(place, Class::Noun) && !self.joins(place + 1)
    }

    #[inline]
    fn is_padding(&self, place: Place) -> bool {
        self.is(place, Class::Determiner) || self.is(place, Class::Quote)
    }

    /// The first place from `place` on, in the direction `step`, that is no determiner or quote.
    #[inline]
    pub fn skip_padding(&self, place: Place, step: Place) -> Place {
        let mut places = (0..LONGEST_PHRASE).map(|steps| place + steps * step);
        places.find(|&next| !self.is_padding(next)).unwrap_or(place)
    }

    /// The verb at `place`, as a phrase of one word.
    pub fn verb(&self, place: Place) -> Option<Phrase> {
        let is_verb = self.at(place).has(Word::VERB) && !self.is(place - 1, Class::Determiner);
        is_verb.then_some(Phrase { start: place, head: place, end: place + 1 })
    }

    /// The phrase that starts at `from`.
    pub fn phrase_after(&self, from: Place) -> Option<Phrase> {
        let start = self.skip_padding(from, 1);
        let mut head: Option<Place> = None;
        for place in start..start + LONGEST_PHRASE {
            let word = self.at(place);
            if self.joins(place) || self.joins(place - 1) && !word.is_content() {
                continue;
            }
            // "a large, flightless bird"
            let pauses = word.is(Class::Comma) || word.is(Class::Conjunction);
            if head.is_none() && place > start && pauses {
                continue;
            }
            if !word.is_content() {
                break;
            }
            // What follows a common noun starts anew: "a film starring Chaplin", "the poet Keats".
            let common = head.is_some_and(|head| !self.at(head).has(Word::CAPITAL));
            let verb =
                word.has(Word::PARTICIPLE) && !word.is(Class::Noun) && !self.joins(place - 1);
            if common && (verb || word.has(Word::CAPITAL) && !self.at(place + 1).is(Class::Noun)) {
                break;
            }
            if self.is_noun(place) {
                head = Some(place);
                let plural = word.has(Word::PLURAL) && !word.has(Word::CAPITAL);
                let is_last = plural && !self.is_singular(from) && !self.is_plural_head(place + 1);
                if !self.knows_nouns || self.head_first || is_last {
                    break;
                }
            }
        }
        head.map(|head| Phrase { start, head, end: head + 1 })
    }

    /// Whether the phrase at `from` has an article just before it, so that a plural in it may be
    /// a modifier: "a sports car".
    fn is_singular(&self, from: Place) -> bool {
        self.at(from - 1).has(Word::ARTICLE)
    }

    /// Whether a plural noun is at `place`. After another plural it is no verb: "rights *violations*".
    fn is_plural_head(&self, place: Place) -> bool {
        let others = Word::CAPITAL | Word::LOOSE | Word::PREDICATE | Word::TRANSPARENT;
        self.is_noun(place) && self.at(place).has(Word::PLURAL) && !self.at(place).has(others)
    }

    /// An entry of a list. Any content word can be one on its own: "colours such as *red*,".
    pub fn item_after(&self, from: Place) -> Option<Phrase> {
        // "countries such as mine"
        if self.at(from).has(Word::POSSESSIVE) && !self.at(from + 1).is_content() {
            return None;
        }
        let ends = [Class::Comma, Class::Conjunction, Class::Stop, Class::Close];
        let can_be = self.is(from, Class::Modifier) && !self.at(from).has(Word::POINTING);
        let alone = can_be && ends.iter().any(|&class| self.is(from + 1, class));
        if alone {
            Some(Phrase { start: from, head: from, end: from + 1 })
        } else {
            self.phrase_after(from).map(|phrase| self.with_activity(phrase))
        }
    }

    /// A list's entry with the word in `ing` that closes it: "such as chromosome *pairing*,".
    fn with_activity(&self, phrase: Phrase) -> Phrase {
        let (word, after) = (self.at(phrase.end), self.at(phrase.end + 1));
        let is_activity = word.is(Class::Modifier)
            && word.has(Word::GERUND)
            && !self.at(phrase.head).has(Word::PLURAL | Word::CAPITAL)
            && (!after.is_word() && !after.is(Class::Hyphen) && !after.is(Class::Quote)
                || after.is(Class::Conjunction));
        if is_activity {
            Phrase { head: phrase.end, end: phrase.end + 1, ..phrase }
        } else {
            phrase
        }
    }

    /// The phrase that ends just before `end`.
    pub fn phrase_before(&self, end: Place) -> Option<Phrase> {
        let mut head = end - 1 - Place::from(self.is(end - 1, Class::Quote));
        if self.head_first && self.knows_nouns && self.is(head, Class::Modifier) {
            head -= 1;
        }
        // "swimming is a sport"
        let bare = !self.at(head - 1).has(Word::ARTICLE);
        let activity = bare && self.is(head, Class::Modifier) && self.at(head).has(Word::GERUND);
        if !self.is(head, Class::Noun) && !activity {
            return None;
        }
        let inside = |place: Place| {
            self.at(place).is_content() || self.joins(place) || self.joins(place + 1)
        };
        let most = if self.knows_nouns { LONGEST_PHRASE } else { 1 };
        let length = (1..most).take_while(|back| inside(head - back)).count();
        Some(Phrase { start: head - length as Place, head, end })
    }

    /// The phrase at `from`, or the one that it points on to: "a kind of *dog*".
    pub fn kind_after(&self, from: Place) -> Option<Phrase> {
        let start = self.skip_padding(from, 1);
        let mut phrase = self
            .phrase_after(from + (start - from + 1) * Place::from(self.at(start).has(Word::OF)))?;
        // "they were *weighed and tissues* were frozen"
        let is_joined =
            [Class::Comma, Class::Conjunction].iter().any(|&class| self.is(phrase.head - 1, class));
        if is_joined && phrase.start < phrase.head && !self.is(phrase.start - 1, Class::Determiner)
        {
            return None;
        }
        // "some elements are *called metals*", "floods are *creating problems*"
        let first = self.at(from);
        if first.has(Word::POINTING | Word::ONLY_VERB)
            && first.has(Word::PARTICIPLE)
            && self.is(from - 1, Class::Function)
        {
            return None;
        }
        for _ in 0..2 {
            if self.at(phrase.head).has(Word::TRANSPARENT) && self.at(phrase.end).has(Word::OF) {
                phrase = self.phrase_after(phrase.end + 1)?;
            }
        }
        Some(phrase)
    }

    /// A phrase that goes on from a first kind, unless it is a verb: "a binder and *plays* a role".
    pub fn further_kind(&self, from: Place) -> Option<Phrase> {
        self.phrase_after(from).filter(|phrase| !self.at(phrase.end).has(Word::ARTICLE))
    }

    /// The phrase before `end`, or the plural that it hangs on: "*animals* of the forest".
    pub fn kind_before(&self, end: Place) -> Option<Phrase> {
        let noun_before =
            |end| self.phrase_before(end).filter(|phrase| !self.is_finite_verb(phrase.head));
        let near = noun_before(end)?;
        let link = self.skip_padding(near.start - 1, -1);
        let (head, is_definite) = (self.at(near.head), self.at(near.start - 1).has(Word::THE));
        let hangs =
            self.is(link, Class::Preposition) || is_definite && self.at(link).has(Word::PARTICIPLE);
        // One particular thing is no kind: "the United Nations, including", "of the liver, such as".
        let is_particular =
            is_definite && (head.has(Word::CAPITAL) || hangs && !head.has(Word::PLURAL));
        // "parts of these machines, such as"
        let is_given = self.at(near.start - 1).has(Word::DEICTIC) && self.at(link).has(Word::OF);
        let kind = Some(near).filter(|_| !is_particular);
        if !hangs || head.has(Word::PLURAL) && !is_particular && !is_given {
            return kind;
        }
        let fits = |far: &Phrase| {
            self.at(far.head).has(Word::PLURAL) && !self.at(far.head).has(Word::TRANSPARENT)
        };
        // "*risks* associated with flooding"
        let is_reduced =
            self.is(link - 1, Class::Modifier) && self.at(link - 1).has(Word::PARTICIPLE);
        noun_before(link - Place::from(is_reduced)).filter(fits).or(kind)
    }

    /// Whether a word that looks like a plural is a verb: "he *listens*", "a lens *behaves*".
    fn is_finite_verb(&self, place: Place) -> bool {
        let [word, before, earlier] = [0, 1, 2].map(|back| self.at(place - back));
        let is_verb = if before.has(Word::WHICH) {
            // "a fluid that *smells*", but not "it shows that *plants*"
            let is_relative =
                earlier.is(Class::Comma) || earlier.is(Class::Noun) && !earlier.has(Word::VERB);
            word.has(Word::PREDICATE) || word.has(Word::VERB) && is_relative
        } else if before.has(Word::SUBJECT) {
            // Not "gives it *feathers*"
            word.has(Word::VERB) || before.has(Word::WHO) || earlier.is(Class::Stop)
        } else {
            word.has(Word::ONLY_VERB) && before.is(Class::Noun)
        };
        // "dog *breeds*, such as"
        let next = place + 1 + Place::from(self.is(place + 1, Class::Comma));
        let has_examples = self.is(next, Class::Function) && self.is(next + 1, Class::Preposition);
        is_verb && word.has(Word::PLURAL) && !word.has(Word::CAPITAL) && !has_examples
    }

    /// Whether a singular completes some other word, which a list after it may well belong to:
    /// "nations that fight for *independence*, such as", but not "a kind of *music*, such as".
    pub fn is_complement(&self, phrase: Phrase) -> bool {
        let link = self.skip_padding(phrase.start - 1, -1);
        let is_counted =
            self.at(phrase.head).has(Word::PLURAL) || self.at(phrase.start - 1).is_indefinite();
        let names_kind = self.at(link).has(Word::OF)
            && self.at(link - 1).has(Word::TRANSPARENT | Word::DIVISION);
        self.is(link, Class::Preposition) && !is_counted && !names_kind
    }

    /// Whether a phrase speaks of several things: "*dogs*", "breeds of *dog*".
    pub fn is_plural(&self, phrase: Phrase) -> bool {
        let sort = self.at(phrase.start - 2);
        self.at(phrase.head).has(Word::PLURAL)
            || self.at(phrase.start - 1).has(Word::OF)
                && sort.has(Word::TRANSPARENT)
                && sort.has(Word::PLURAL)
    }

    /// Whether a phrase is what [`divided_by`](Self::divided_by) gives for the one before it.
    pub fn is_divided(&self, phrase: Phrase) -> bool {
        self.at(phrase.start - 1).has(Word::OF) && self.at(phrase.start - 2).has(Word::DIVISION)
    }

    /// The subject that a phrase names a part of: "a field of *physics*".
    pub fn divided_by(&self, phrase: Phrase) -> Option<Phrase> {
        let divides = self.at(phrase.head).has(Word::DIVISION) && self.at(phrase.end).has(Word::OF);
        let is_bare = |whole: &Phrase| {
            whole.start == phrase.end + 1 && !self.at(whole.head).has(Word::CAPITAL)
        };
        divides.then(|| self.phrase_after(phrase.end + 1))?.filter(is_bare)
    }
}
