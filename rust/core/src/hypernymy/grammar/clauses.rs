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

    /// Whether phrases are nothing but a list of nouns, and so no description ("common and *poisonous
    /// snakes*") or clause ("made of wood and *metal rusts*").
    pub fn is_plain_list(&self, list: &[Phrase]) -> bool {
        let is_plain = |phrase: &Phrase| {
            let first = self.at(phrase.start);
            let is_verb = first.has(Word::PARTICIPLE | Word::POINTING) && first.is(Class::Modifier);
            !is_verb && (phrase.start..phrase.head).all(|place| self.at(place).is_content())
        };
        let [_, .., last] = list else { return false };
        !self.at(last.end).is_word() && list.iter().all(is_plain)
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

    /// Adds the subjects that `list`'s only one is joined to: "*granite*, *slate* and basalt are".
    pub fn extend_subjects(&self, list: &mut Vec<Phrase>) {
        let last = list[0];
        let link = self.skip_padding(last.start - 1, -1);
        if !self.is(link, Class::Conjunction) {
            return;
        }
        let comma = Place::from(self.is(link - 1, Class::Comma));
        let Some(other) = self.phrase_before(self.skip_brackets(link - 1 - comma, -1) + 1) else {
            return;
        };
        list.push(other);
        self.extend_before(list);
        // "*Ladies and gentlemen*, slate and basalt are"
        let is_joined = |entry: &Phrase| self.is(entry.end, Class::Conjunction);
        if let Some(again) = list.iter().skip(3).position(is_joined) {
            list.truncate(again + 2);
        }
        if list.len() > 2 {
            list.pop_if(|&mut first| self.sets_scene(first, last));
        }
        // "It has *wings*, and bats are mammals"
        let is_list = list.len() > 2 || comma == 0;
        let opens = list.last().is_some_and(|&first| self.starts_clause(first));
        if !is_list || !opens || list.iter().any(|&entry| self.may_hold_verb(entry)) {
            list.truncate(1);
        }
        // "*bush* and forest elephants are"
        let head = self.at(last.head);
        if last.start < last.head && head.has(Word::PLURAL) && !head.has(Word::CAPITAL) {
            list.retain(|entry| self.at(entry.head).has(Word::PLURAL));
        }
    }

    /// Whether the phrase before a comma is unlike the `last` subject after it: "*last year*,",
    /// "at that *time*,", "Mr *President*,".
    fn sets_scene(&self, phrase: Phrase, last: Phrase) -> bool {
        let is_pointed_at = |phrase: Phrase| {
            let opener = self.at(phrase.start - 1);
            self.at(phrase.start).has(Word::POINTING)
                || opener.has(Word::DEICTIC)
                || opener.has(Word::WHICH) && self.is(phrase.start - 2, Class::Preposition)
        };
        let is_addressed = |phrase: Phrase| {
            self.at(phrase.head).has(Word::CAPITAL) && self.at(phrase.head).has(Word::HUMAN)
        };
        is_pointed_at(phrase) && !is_pointed_at(last)
            || is_addressed(phrase) && !self.at(last.head).has(Word::CAPITAL | Word::HUMAN)
    }

    /// Whether a phrase stands where a clause can begin.
    fn starts_clause(&self, phrase: Phrase) -> bool {
        let link = self.at(self.skip_padding(phrase.start - 1, -1));
        link.is(Class::Stop) || link.is(Class::Comma) || link.has(Word::WHICH)
    }

    /// Whether a run of content words may be a clause: "cats *chase* mice".
    fn may_hold_verb(&self, phrase: Phrase) -> bool {
        let is_name = self.at(phrase.head).has(Word::CAPITAL);
        (phrase.start..phrase.head).any(|place| {
            let word = self.at(place);
            let inner = if place > phrase.start { Word::LOOSE } else { 0 };
            word.has(Word::PLURAL | Word::PREDICATE | inner)
                && !(is_name && word.has(Word::CAPITAL))
        })
    }

    /// Whether `subject` and the `kinds` after its comma are entries of one list: "a drug, a solid
    /// and an acid", unlike "a kakko, a drum".
    pub fn is_enumeration(&self, subject: Phrase, kinds: &[Phrase]) -> bool {
        let is_entry = |phrase: Phrase| self.at(phrase.start - 1).is_indefinite();
        let follows_entry = self.is(subject.start - 2, Class::Comma)
            && self.phrase_before(subject.start - 2).is_some_and(is_entry);
        is_entry(subject) && (kinds.len() > 1 || follows_entry)
    }

    /// Ends a list's last entry before the verb whose subject is `kind`: "metals such as *tin*
    /// conduct heat".
    pub fn cut_before_verb(&self, list: &mut Vec<Phrase>, kind: Phrase) {
        let [earlier @ .., entry] = &mut list[..] else { return };
        let after = self.at(entry.end);
        let has_later_verb = after.is(Class::Function) && !after.has(Word::WHO | Word::WHICH)
            || after.has(Word::PREDICATE | Word::PARTICIPLE)
            || after.is(Class::Comma) && self.is(kind.end, Class::Comma)
            || after.is(Class::Close);
        let needs_verb = self.starts_clause(kind) && !self.may_hold_verb(kind) && !has_later_verb;
        let can_be_verb = |&place: &Place| {
            let word = self.at(place);
            self.is(place - 1, Class::Noun)
                && word.is_content()
                && !word.has(Word::PARTICIPLE | Word::CAPITAL)
                && word.has(Word::PLURAL) != self.is_plural(kind)
        };
        let is_verb = |&place: &Place| {
            let word = self.at(place);
            // Not "skills like team *work*"
            let is_apart =
                place < entry.head || self.at(place - 1).has(Word::CAPITAL | Word::PLURAL);
            let is_likely = word.has(Word::PREDICATE | Word::TRANSITIVE) && is_apart
                || self.is(place + 1, Class::Determiner);
            word.has(Word::ONLY_VERB) && (place < entry.head || !has_later_verb)
                || needs_verb && word.has(Word::VERB) && is_likely
        };
        // A whole sentence has a verb, known or not, and a list's entries tend to be of one length.
        let is_sentence = needs_verb
            && after.is_full_stop()
            && self.is(self.skip_padding(kind.start - 1, -1), Class::Stop)
            && earlier.last().is_some_and(|other| other.start == other.head);
        let second = Some(entry.start + 1).filter(|&place| is_sentence && place < entry.head);
        let known = (entry.start + 1..entry.end).filter(can_be_verb).find(is_verb);
        if let Some(end) = known.or(second.filter(can_be_verb)) {
            (entry.head, entry.end) = (end - 1, end);
            // "countries such as *mine* need help"
            list.pop_if(|entry| self.at(entry.head).has(Word::POSSESSIVE));
        }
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
