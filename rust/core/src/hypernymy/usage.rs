//! How each counted word is mostly used, over all its spellings.

use super::grammar::{Class, Cue, Cues, ENOUGH_USES, NOUN_SHARE, TELLING_USES, Word};
use crate::Result;
use crate::count::Selection;

/// A noun that announces a clause in this share of its uses, and at least so often, names a role.
const ANNOUNCING: (f32, u64) = (0.012, 5);

#[derive(Clone, Copy)]
pub struct Usage {
    /// It is a noun in at least a tenth of its uses.
    pub noun: bool,
    /// Its ending or its uses speak against that. Too few uses to change `noun` can show this.
    pub unlike_noun: bool,
    /// The share of its uses that have a capital, if it is English.
    pub capitals: f32,
    /// How well it names a kind of thing, where 1 is usual.
    pub sortal: f32,
}

/// How often a word is used in each way.
#[derive(Clone, Copy, Default)]
struct Uses {
    nouns: u64,
    plural_or_alone: u64,
    gerunds: u64,
    capitals: u64,
    before_preposition: u64,
    before_clause: u64,
}

impl Usage {
    /// A word with a capital in more than this share of its uses is a name.
    pub const NAME: f32 = 0.6;

    pub fn is_name(self) -> bool {
        self.capitals > Self::NAME
    }

    /// The same for a word with so many `uses` that a pattern says is a kind of something.
    pub fn linked(self, uses: u64) -> Self {
        // A common adjective has such a match by accident.
        Self { noun: true, unlike_noun: self.unlike_noun && uses >= ENOUGH_USES, ..self }
    }
}

impl Uses {
    fn is_noun(&self, all: u64) -> bool {
        self.nouns * 10 >= all
    }

    fn is_unlike_noun(&self, all: u64) -> bool {
        let is_telling = all.saturating_sub(self.capitals) >= TELLING_USES;
        if self.is_noun(all) {
            is_telling && (self.plural_or_alone as f64) < NOUN_SHARE * all as f64
        } else {
            // A rare word in `ing` may well name an activity.
            is_telling || self.gerunds == 0
        }
    }

    /// A noun that needs completing names a role: a thing is an *example of* or a *threat to*
    /// something, but simply an *oak*. A very common noun has more senses, and counts for less.
    fn sortal(&self, all: u64) -> f32 {
        let plain = all.saturating_sub(self.capitals);
        if plain < ENOUGH_USES {
            return 1.0;
        }
        let share = |count: u64| count as f32 / plain as f32;
        let alone = (2.5 * (0.31 - share(self.before_preposition))).clamp(-0.1, 0.35).exp();
        let announces =
            share(self.before_clause) >= ANNOUNCING.0 && self.before_clause >= ANNOUNCING.1;
        (if announces { 0.4 } else { alone }) / (all as f32 / 3000.0).max(1.0).powf(0.1)
    }
}

/// The usage of each word of `selection`, from each type's class, cues and frequency. Only English
/// has cues.
pub fn usages(
    selection: &Selection,
    (classes, cues, uses): (&[Word], &[Cues], &[u64]),
) -> Result<Vec<Usage>> {
    let mut sums = vec![Uses::default(); selection.vocabulary.len()];
    for (id, &word) in selection.of_type.all()?.iter().enumerate() {
        if let Some(sum) = sums.get_mut(word as usize) {
            let count = |cue| cues.get(id).map_or(0, |cues| cues.of(cue));
            sum.nouns += uses[id] * u64::from(classes[id].is(Class::Noun));
            let is_defined = cues.get(id).is_some_and(|cues| cues.show_definitions(uses[id]));
            let is_plain_noun = classes[id].has(Word::PLURAL)
                || is_defined && classes[id].is(Class::Noun) && !classes[id].has(Word::CAPITAL);
            sum.plural_or_alone += if is_plain_noun { uses[id] } else { count(Cue::Alone) };
            sum.gerunds += uses[id] * u64::from(classes[id].has(Word::GERUND));
            if classes[id].has(Word::CAPITAL) {
                sum.capitals += uses[id];
            } else {
                sum.before_preposition += count(Cue::BeforePreposition);
                sum.before_clause += count(Cue::BeforeClause);
            }
        }
    }
    let usage = |(sum, &all): (&Uses, &u64)| Usage {
        noun: sum.is_noun(all),
        unlike_noun: if cues.is_empty() { !sum.is_noun(all) } else { sum.is_unlike_noun(all) },
        capitals: sum.capitals as f32 / all as f32,
        sortal: if cues.is_empty() { 1.0 } else { sum.sortal(all) },
    };
    Ok(sums.iter().zip(selection.vocabulary.frequencies().all()?).map(usage).collect())
}
