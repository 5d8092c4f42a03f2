//! From the evidence for a pair to its score.
//!
//! The weights were fitted by logistic regression, so that a score is roughly the chance that an
//! answer is right. docs/entailment.md says on what.

use serde::Serialize;

use super::usage::Usage;
use super::verbs::VerbParts;

/// Support for the reverse counts once it is about this large.
const NOISE: f64 = 3e-4;
/// The weight of the inclusion of contexts in a model of format version 1.
const INCLUDED: f64 = 0.1;
/// No pair without support has more evidence than this.
const UNSUPPORTED: f64 = 0.03;
/// With this many linked words, what similar words lend counts half.
const FEW_LENDERS: f64 = 500.0;
/// How often what holds for a shorter form holds for a phrase that is a kind of it, given that the
/// two may use its head in different senses.
pub const SAME_SENSE: f64 = 0.65;
/// What is left of the odds of a red blood cell's being a white blood cell.
const SISTERS: f64 = 0.05;
/// The most odds of an unstated phrase, as a share of its head's: a chemical element is an element.
const WITHIN_HEAD: f64 = 0.4;
/// A kind with less than this share of common nouns among its members is one of named things.
const FEW_COMMON: f64 = 0.2;
/// Two words are read as verbs if the product of their shares of verb uses is at least this.
pub const AS_VERBS: f64 = 0.25;

/// What a pair's score is made of.
#[derive(Clone, Copy, Serialize)]
pub struct Parts {
    /// The strength of the link between these very terms.
    pub stated: f64,
    pub support: f64,
    /// The part of `support` that comes from similar words.
    pub lent: f64,
    /// The support for the pair in reverse.
    pub reverse: f64,
    /// The part of `reverse` that comes from similar words.
    pub reverse_lent: f64,
    /// Below 1 if patterns name the broader term more as a member than as a kind.
    pub generality: f64,
    /// How far the contexts of the narrower head are the broader's too.
    pub inclusion: f64,
    /// The broader head's share of the two heads' occurrences.
    pub commonness: f64,
    /// If the narrower term is a common noun: the share of the broader's members that are, too.
    pub common_members: Option<f64>,
    pub narrower: Side,
    pub broader: Side,
    /// If the broader term is a shorter form of the narrower.
    pub form: Option<FormParts>,
    /// If the broader term is the last letters of the narrower's head.
    pub ending: Option<Ending>,
    /// If the broader term is a phrase that is not stated: what speaks for its head.
    pub within: Option<Within>,
    /// The least score that follows from what is stated of the narrower phrase's shorter forms.
    pub inherited: f64,
    /// If the broader term is the text's noun for all human beings: how far the narrower is one.
    pub human: Option<f64>,
    /// The two have one head, and neither form nor statement puts one under the other.
    pub sisters: bool,
    /// If both can be verbs.
    pub verbs: Option<VerbParts>,
    /// How many words have links to lend.
    #[serde(skip)]
    pub(super) lenders: f64,
    #[serde(skip)]
    pub(super) calibrated: bool,
}

/// What is known of one of the two terms.
#[derive(Clone, Copy, Serialize)]
pub struct Side {
    pub frequency: f64,
    pub head_frequency: f64,
    /// The summed strength of its links as the narrower term.
    pub as_member: f64,
    /// The same as the broader term.
    pub as_kind: f64,
    pub capitals: f64,
    /// Below 1 if it is a noun that names a role, and above 1 if it plainly names a kind.
    pub sortal: f64,
    pub phrase: bool,
}

/// The evidence on whether a term is a kind of its shorter form.
#[derive(Clone, Copy, Serialize)]
pub struct FormParts {
    /// The shorter form has several words.
    pub phrase: bool,
    /// The model knows it.
    pub seen: bool,
    /// The whole term is a name.
    pub named: bool,
    pub frequency: f64,
    pub head_capitals: f64,
    /// How many names with this head are stated to be one, and how many are not.
    pub names_of_kind: f64,
    pub other_names: f64,
    /// How often the head next comes without the phrase, and how often with it.
    pub echoed: f64,
    pub repeated: f64,
    /// The strength of what the phrase is stated to be, if that is never its head.
    pub rivals: f64,
}

/// The evidence on whether a word is a compound: a hand*cart*, but not a mush*room*.
#[derive(Clone, Copy, Serialize)]
pub struct Ending {
    pub letters: f64,
    /// What comes before the ending is a word too.
    pub after_word: bool,
}

/// The evidence on whether a term is a kind of the broader phrase's head.
#[derive(Clone, Copy, Serialize)]
pub struct Within {
    pub score: f64,
    /// The strength with which it is stated to be another kind of that: a board game, not a video game.
    pub rival: f64,
}

impl Within {
    /// The highest score that the phrase can have.
    pub fn ceiling(&self) -> f64 {
        let share = WITHIN_HEAD / (1.0 + self.rival.powi(3));
        share * self.score / (1.0 - (1.0 - share) * self.score)
    }
}

fn probability(odds: f64) -> f64 {
    odds / (1.0 + odds)
}

/// The odds that this much evidence gives.
fn calibrate(evidence: f64) -> f64 {
    3.3 * evidence.powf(1.6)
}

/// Among a few linked words, the most similar are not very similar.
pub fn trust_in_lenders(lenders: f64) -> f64 {
    lenders / (lenders + FEW_LENDERS)
}

impl FormParts {
    fn log_odds(&self) -> f64 {
        let record = if self.named {
            0.3 + 0.5 * ((self.names_of_kind + 0.1) / (self.other_names + 2.0)).ln()
        } else {
            // Writers shorten "the tropical storm" to "the storm", but a sea lion stays one.
            ((self.echoed + 1.5) / (self.repeated + 1.5)).ln().min(0.3)
        };
        1.1 + record + 0.08 * self.frequency.ln_1p()
            - 0.4 * self.rivals.ln_1p()
            - 1.5 * self.head_capitals
            - 0.4 * f64::from(self.phrase)
            - 0.6 * f64::from(!self.seen)
    }

    /// The score that the form alone would give.
    pub fn trust(&self) -> f64 {
        probability(self.log_odds().exp())
    }
}

impl Parts {
    /// From 0 to 1.
    pub fn score(&self) -> f64 {
        match self.as_verbs() {
            Some(verbs) => probability(self.verb_odds(&verbs)),
            None => {
                let least = self.inherited.max(self.human_score());
                let most = self.within.map_or(1.0, |within| within.ceiling());
                probability(self.noun_odds() + self.form_odds()).min(most).max(least)
            }
        }
    }

    /// The highest score that the inclusion of contexts can give on its own.
    pub(super) fn most_by_inclusion(calibrated: bool) -> f64 {
        probability(if calibrated { calibrate(UNSUPPORTED) } else { INCLUDED })
    }

    /// The verbs' parts, if the two are read as verbs.
    pub fn as_verbs(&self) -> Option<VerbParts> {
        self.verbs.filter(|verbs| verbs.shares[0] * verbs.shares[1] >= AS_VERBS)
    }

    /// If the broader term is a shorter form or an ending: how far that is trusted.
    pub fn head_trust(&self) -> Option<f64> {
        let by_letters = self.ending.map(|ending| probability(self.ending_odds(ending)));
        self.form.map(|form| form.trust()).or(by_letters)
    }

    /// Whether the form gives most of the score.
    pub fn by_form(&self) -> bool {
        self.as_verbs().is_none() && self.form_odds() > self.noun_odds()
    }

    /// The least score that follows from `human`. Of a common noun, a nearer kind says more.
    fn human_score(&self) -> f64 {
        let sure = self.human.map_or(0.0, |share| probability((share / 0.24).powi(4)));
        (0.5 + 0.2 * self.narrower.capitals) * sure
    }

    fn form_odds(&self) -> f64 {
        let by_letters = self.ending.map_or(0.0, |ending| self.ending_odds(ending));
        self.form.map_or(by_letters, |form| {
            // A trusted head is surer than anything that is inferred from it.
            let sure = if form.named { 0.0 } else { 0.7 * form.log_odds().max(0.0) };
            (form.log_odds() + sure + 0.3 * (self.support / 1e-2).ln_1p()).exp()
        })
    }

    /// A common word has shown what it is like, so its letters count only if it is used like its ending.
    fn ending_odds(&self, ending: Ending) -> f64 {
        let uses = self.narrower.head_frequency;
        let spelling = (ending.letters.min(8.0) / 4.0).ln() + 1.5 * f64::from(ending.after_word);
        let usage = 0.6 * (self.support / 1e-3).ln_1p()
            + 0.66 * (self.inclusion + 0.01 + 1.0 / (10.0 + uses)).ln()
            - 0.13 * uses.ln_1p();
        (spelling + usage - 2.2 * self.broader.capitals - 0.7).exp()
    }

    fn verb_odds(&self, verbs: &VerbParts) -> f64 {
        let shared = verbs.arguments.ln() + 0.35 * verbs.frames.ln() + 2.0 * verbs.partners.sqrt();
        let general = 1.2 * self.inclusion.sqrt() + 0.3 * verbs.uses[1].ln_1p();
        (shared + general + 4.0 * verbs.stated - 1.1 * verbs.alternatives.ln_1p() - 7.0).exp()
    }

    /// They never fall as `inclusion` rises or `reverse` falls, which searches rely on.
    fn noun_odds(&self) -> f64 {
        if !self.calibrated {
            self.ranking_odds()
        } else if self.support > 0.0 || self.inclusion > 0.0 {
            let parts = self.doubting_neighbors();
            calibrate(parts.evidence())
                * parts.agreement()
                * self.membership()
                * if self.sisters { SISTERS } else { 1.0 }
        } else {
            0.0
        }
    }

    fn doubting_neighbors(&self) -> Self {
        let trust = trust_in_lenders(self.lenders);
        let lower = |all: f64, lent: f64| (all - lent).max(0.0) + trust * lent;
        Self {
            support: lower(self.support, self.lent),
            lent: trust * self.lent,
            reverse: lower(self.reverse, self.reverse_lent),
            ..*self
        }
    }

    /// What similar words lend counts for less the more the text says of the term itself. Jupiter
    /// is used as its moons are, but it is often described, and never as a moon.
    fn agreement(&self) -> f64 {
        let Self { stated, support, lent, narrower: u, .. } = *self;
        let borrowed = if support > 0.0 { lent / support } else { 0.0 };
        let silence = borrowed * u.as_member / (u.as_member + 15.0) / (1.0 + 4.0 * stated);
        (0.05 - 0.9 * silence).exp()
    }

    /// A common noun is seldom a kind of something whose members have names: a week is no film.
    pub fn membership(&self) -> f64 {
        let plain = (1.0 - self.narrower.capitals / f64::from(Usage::NAME)).max(0.0);
        self.common_members.map_or(1.0, |share| (share / FEW_COMMON).min(1.0).powf(1.5 * plain))
    }

    fn direction(&self) -> f64 {
        if self.support > 0.0 { self.support / (self.support + 3.0 * self.reverse) } else { 0.0 }
    }

    /// The sum of four log-linear terms. The first two order the pairs that have no support.
    fn evidence(&self) -> f64 {
        let Self { stated, support, lent, reverse, narrower: u, broader: v, .. } = *self;
        let (generality, inclusion) = (self.generality.ln(), (self.inclusion + 0.02).ln());
        let related = -2.95 + 0.03 * (support + 1e-12).ln() - 0.09 * (reverse / NOISE).ln_1p()
            + 1.2 * generality
            + 0.15 * inclusion
            - 1.4 * v.capitals;
        let background = related.exp() + 0.0032 * self.commonness.powi(4);
        if support == 0.0 {
            return background;
        }

        let (direction, frequency) = (self.direction().ln(), u.frequency.ln_1p());
        let phrase = f64::from(v.phrase);
        // Support counts for less where the broader term is said of everything.
        let inferred = -1.22
            + 0.39 * support.ln()
            + 0.12 * (lent / 1e-3).ln_1p()
            + 0.26 * ((support - lent).max(0.0) / 1e-2).ln_1p()
            + 0.8 * direction
            + 0.16 * inclusion
            + 0.65 * generality
            + 0.42 * v.as_member.ln_1p()
            - 0.19 * v.as_kind.ln_1p()
            - 0.13 * u.as_member.ln_1p()
            + 0.09 * frequency
            - 0.03 * v.frequency.ln_1p()
            + phrase * if stated > 0.0 { 0.5 } else { 0.25 }
            + if u.phrase { 0.25 + 0.18 * u.capitals } else { 0.43 * u.capitals }
            - 1.1 * v.capitals;
        // One match among many uses may be an accident. A rare word has no contexts to confirm it.
        let benefit = 1.0 / (2.0 + u.head_frequency);
        let confirmed = 0.6
            + 1.75 * stated.ln()
            + 1.93 * direction
            + 0.72 * (self.inclusion + 0.01 + benefit).ln()
            - 0.11 * frequency
            - 0.17 * u.as_member.ln_1p()
            - 0.47 * generality
            + 0.3 * phrase;
        // A phrase that is stated of many terms is an established one, as "musical instrument" is.
        let established = (1.0 + v.as_kind).powf(0.1 * phrase);
        // A term of several words has fewer senses than a word, so less of its support is astray.
        let definite = (0.2 * f64::from(u.phrase) * (1.0 - u.capitals)).exp();
        background + v.sortal * established * definite * (inferred.exp() + confirmed.exp())
    }

    /// The odds in a model of format version 1.
    fn ranking_odds(&self) -> f64 {
        let Self { stated, support, reverse, generality, inclusion, commonness, .. } = *self;
        let inferred = (support * generality / (1.0 + reverse / NOISE).sqrt()).sqrt();
        let confirmed = 120.0 * stated * support * inclusion.sqrt() * self.direction().powi(2);
        inferred + confirmed + INCLUDED * inclusion * commonness.powi(2)
    }
}
