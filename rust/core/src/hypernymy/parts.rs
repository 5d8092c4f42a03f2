//! Gathering the evidence for a pair of terms.

use super::grammar::english;
use super::lexicon::{Entry, Traits};
use super::model::Hypernymy;
use super::odds::{Ending, FormParts, Parts, SAME_SENSE, Side, Within};
use super::support::Support;
use super::term::{Shortening, Term};
use super::verbs::VerbParts;
use crate::Result;
use crate::runtime::Job;

/// A word in a compound occurs at least once in this many tokens, unlike *ology*.
const REAL_WORD: u64 = 2_000_000;
/// A phrase with no more [`Traits::capitals`] than this is no name.
const PLAIN: f32 = 0.25;
/// A phrase with a common head is a name only if it has this share of [`Traits::capitals`].
const NAMED_PHRASE: f32 = 0.9;
/// How far what is said of the World Cup holds for a cup of tea.
const OTHER_SENSE: f64 = 0.02;

impl Hypernymy {
    /// The parts of each `[narrower, broader]` pair's score.
    pub fn parts(&self, pairs: &[[&Term; 2]], job: &Job) -> Result<Vec<Parts>> {
        self.complete(pairs, self.forward(pairs, job)?, job)
    }

    fn forward(&self, pairs: &[[&Term; 2]], job: &Job) -> Result<Vec<Support>> {
        let forward: Vec<_> = pairs.iter().map(|[u, v]| (u.entry, v.entry.own)).collect();
        self.supports(&forward, job)
    }

    /// The parts, where each pair's support is known.
    pub(super) fn complete(
        &self,
        pairs: &[[&Term; 2]],
        supports: Vec<Support>,
        job: &Job,
    ) -> Result<Vec<Parts>> {
        let mut parts = self.own_parts(pairs, supports, job)?;
        self.inherit(pairs, &mut parts, job)?;
        self.compare_with_heads(pairs, &mut parts, job)?;
        Ok(parts)
    }

    /// Lung cancer is cancer, and so what cancer is stated to be.
    fn inherit(&self, pairs: &[[&Term; 2]], parts: &mut [Parts], job: &Job) -> Result<()> {
        let (mut steps, head) = (Vec::new(), self.settings.head());
        for (place, [u, v]) in pairs.iter().enumerate() {
            for form in self.linked_forms(u.entry, v.entry) {
                let form = Term::numbered(form, &self.lexicon, head);
                if let Some(how) = u.shortened_to(&form, head) {
                    let is_other = how == Shortening::Head && self.has_other_sense(u.entry);
                    let trust = self.form(u.entry, form.entry, how).trust();
                    steps.push((place, if is_other { OTHER_SENSE } else { trust }, form));
                }
            }
        }
        let onward: Vec<_> =
            steps.iter().map(|(place, _, form)| [form, pairs[*place][1]]).collect();
        for (&(place, trust, _), step) in steps.iter().zip(self.step_parts(&onward, job)?) {
            if step.support > 0.0 && step.as_verbs().is_none() && !parts[place].sisters {
                let inherited = &mut parts[place].inherited;
                *inherited = inherited.max(SAME_SENSE * trust * step.score());
            }
        }
        Ok(())
    }

    /// Inference follows words, and would take the elements of blood for chemical elements.
    fn compare_with_heads(
        &self,
        pairs: &[[&Term; 2]],
        parts: &mut [Parts],
        job: &Job,
    ) -> Result<()> {
        let mut heads = Vec::new();
        for (place, ([u, v], parts)) in pairs.iter().zip(&*parts).enumerate() {
            let is_inferred = parts.stated == 0.0 && parts.support > 0.0 && parts.form.is_none();
            // Little is said to be a mere *style* or *factor*, whatever is a kind of one.
            let is_telling = |&head: &u32| !english::needs_completing(self.lexicon.name(head));
            let head = v.entry.head.filter(|&head| Some(head) != u.entry.own).filter(is_telling);
            if let Some(head) = head.filter(|_| is_inferred && parts.broader.phrase) {
                heads.push((place, Term::numbered(head, &self.lexicon, self.settings.head())));
            }
        }
        let steps: Vec<_> = heads.iter().map(|(place, head)| [pairs[*place][0], head]).collect();
        for (&(place, _), step) in heads.iter().zip(self.step_parts(&steps, job)?) {
            let score = Parts { verbs: None, ..step }.score();
            let [u, v] = pairs[place].map(|term| term.entry);
            parts[place].within = Some(Within { score, rival: self.rival(u, v)? });
        }
        Ok(())
    }

    /// The strongest statement that `u` is a phrase with the head of `v`, and not a kind of `v`.
    fn rival(&self, u: Entry, v: Entry) -> Result<f64> {
        let (Some(u), Some(phrase)) = (u.own, v.own) else { return Ok(0.0) };
        let mut strongest = 0.0f32;
        for &kind in self.links.shares.row(u as usize)?.columns {
            let is_sister =
                self.lexicon.phrase(kind).is_some() && self.lexicon.entry(kind).head == v.head;
            if is_sister && !self.links.has([kind, phrase]) {
                strongest = strongest.max(self.links.stated([u, kind])?);
            }
        }
        Ok(strongest.into())
    }

    /// The parts of pairs that other pairs' scores depend on.
    fn step_parts(&self, pairs: &[[&Term; 2]], job: &Job) -> Result<Vec<Parts>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        self.own_parts(pairs, self.forward(pairs, job)?, job)
    }

    /// The shorter forms of `u` that are linked to `v`.
    #[inline]
    pub(super) fn linked_forms(&self, u: Entry, v: Entry) -> impl Iterator<Item = u32> {
        let is_linked = move |&form: &u32| v.own.is_some_and(|v| self.links.has([form, v]));
        self.lexicon.forms(u.shorter).filter(is_linked)
    }

    /// The parts, without what a phrase inherits.
    fn own_parts(
        &self,
        pairs: &[[&Term; 2]],
        supports: Vec<Support>,
        job: &Job,
    ) -> Result<Vec<Parts>> {
        let is_kind = |term: &u32| self.links.totals(*term)[1] > 0.0;
        let backward: Vec<_> =
            pairs.iter().map(|[u, v]| (v.entry, u.entry.own.filter(is_kind))).collect();
        let reverses = self.supports(&backward, job)?;

        let gather = |([u, v], (support, [own, lent])): (&[&Term; 2], (Support, Support))| {
            let shortening = u.shortened_to(v, self.settings.head());
            let by_letters = shortening == Some(Shortening::Letters);
            let ending = by_letters.then(|| self.ending([u, v], support)).flatten();
            let shortening = shortening.filter(|_| !by_letters);
            let words = u.entry.own.zip(v.entry.own);
            let best = self.best_case(u.entry, v.entry, support)?;
            let share_head = u.entry.head.is_some() && u.entry.head == v.entry.head;
            Ok(Parts {
                sisters: share_head
                    && best.broader.phrase
                    && shortening.is_none()
                    && best.stated == 0.0,
                reverse: own + lent,
                reverse_lent: lent,
                inclusion: self.inclusion(u.entry, v.entry)?,
                form: shortening.map(|how| self.form(u.entry, v.entry, how)),
                ending,
                verbs: words.map_or(Ok(None), |(u, v)| self.verb_parts([u, v]))?,
                ..best
            })
        };
        pairs.iter().zip(supports.into_iter().zip(reverses)).map(gather).collect()
    }

    fn verb_parts(&self, pair: [u32; 2]) -> Result<Option<VerbParts>> {
        let Some(parts) = self.verbs.parts(pair)? else { return Ok(None) };
        // "A sacrifice is a show" is about the nouns. Only those links have a share.
        let of_verbs = self.links.shares.get(pair[0] as usize, pair[1])? == 0.0;
        let stated = if of_verbs { self.links.stated(pair)?.into() } else { 0.0 };
        Ok(Some(VerbParts { stated, ..parts }))
    }

    /// The measure `bal_prec` of the two heads' contexts.
    fn inclusion(&self, u: Entry, v: Entry) -> Result<f64> {
        let (Some(u), Some(v)) = (u.head, v.head) else { return Ok(0.0) };
        let [[shared, total], [other_shared, other_total]] = self.contexts.overlap([u, v])?;
        let lin = (shared + other_shared) / (total + other_total);
        Ok(if shared > 0.0 { (lin * shared / total).sqrt() } else { 0.0 })
    }

    /// The parts of two nouns' score, with those that are expensive to compute at their best.
    #[inline]
    pub(super) fn best_case(&self, u: Entry, v: Entry, [own, lent]: Support) -> Result<Parts> {
        let stated = u.own.zip(v.own).map_or(Ok(0.0), |(u, v)| self.links.stated([u, v]))?;
        let (narrower, broader) = (self.side(u), self.side(v));
        let [as_member, as_kind] = [broader.as_member, broader.as_kind].map(|total| 1.0 + total);
        let uses = narrower.head_frequency + broader.head_frequency;
        Ok(Parts {
            stated: stated.into(),
            support: own + lent,
            lent,
            reverse: 0.0,
            reverse_lent: 0.0,
            generality: (as_kind / as_member / as_member.sqrt()).sqrt().min(1.0),
            inclusion: 1.0,
            commonness: broader.head_frequency / uses.max(1.0),
            common_members: self.must_fit(u, v).then(|| self.common_members(v)).transpose()?,
            narrower,
            broader,
            form: None,
            ending: None,
            within: None,
            inherited: 0.0,
            sisters: false,
            human: v
                .own
                .filter(|&v| self.humans.kind == Some(v))
                .map(|_| self.humanity(u))
                .transpose()?,
            verbs: None,
            lenders: self.settings.linked_words as f64,
            calibrated: self.settings.calibrated,
        })
    }

    #[inline]
    fn side(&self, entry: Entry) -> Side {
        let frequency =
            |term: Option<u32>| term.map_or(0.0, |term| self.lexicon.frequency(term) as f64);
        let [as_member, as_kind] =
            entry.own.map_or([0.0; 2], |term| self.links.totals(term).map(f64::from));
        Side {
            frequency: frequency(entry.own),
            head_frequency: frequency(entry.head),
            as_member,
            as_kind,
            capitals: self.traits(entry.own.or(entry.head).or(entry.first)).capitals.into(),
            // Searches leave out the terms that have none, but a pair that is asked about is scored.
            sortal: Some(self.traits(entry.own).sortal)
                .filter(|&sortal| sortal > 0.0)
                .map_or(1.0, f64::from),
            phrase: entry.own.is_none() || entry.shorter.is_some(),
        }
    }

    #[inline]
    pub(super) fn traits(&self, term: Option<u32>) -> Traits {
        term.map_or_else(Traits::default, |term| self.lexicon.traits(term))
    }

    /// The evidence on whether a term is a kind of its shorter form.
    fn form(&self, whole: Entry, shorter: Entry, how: Shortening) -> FormParts {
        // The text says whether a sea lion is a lion, and so whether a young sea lion is.
        let forms = self.lexicon.forms(whole.own.or(whole.shorter));
        let phrase = forms.take_while(|&term| self.lexicon.phrase(term).is_some()).last();
        let judged = phrase.filter(|_| how == Shortening::Head);
        let is_rivalled =
            |&phrase: &u32| !shorter.own.is_some_and(|head| self.links.has([phrase, head]));
        let own = self.traits(judged);
        let head = match how {
            _ if whole.acronym || self.has_other_sense(whole) => Traits::default(),
            Shortening::Phrase => self.traits(whole.head),
            _ => self.traits(whole.head.and(shorter.own)),
        };
        let written = whole.own.or(phrase).map_or(head, |term| self.lexicon.traits(term));
        // Titles give a term capitals too, as in "Institute of Marine Law", but not every time.
        let is_term = written.is_name() && written.capitals < NAMED_PHRASE && !head.is_name();
        let named = !is_term && (written.is_name() || self.traits(whole.first).is_name());
        FormParts {
            phrase: how == Shortening::Phrase,
            seen: shorter.own.is_some(),
            named,
            // An unknown word at the end of a name is a name too.
            head_capitals: if named && whole.head.is_none() { 1.0 } else { head.capitals.into() },
            frequency: whole.own.map_or(0.0, |term| self.lexicon.frequency(term) as f64),
            rivals: judged
                .filter(is_rivalled)
                .map_or(0.0, |phrase| self.links.totals(phrase)[0].into()),
            names_of_kind: head.for_head.into(),
            other_names: head.against_head.into(),
            echoed: own.for_head.into(),
            repeated: own.against_head.into(),
        }
    }

    /// The evidence on whether a word is a kind of its last letters, if it can be.
    fn ending(&self, [word, ending]: [&Term; 2], support: Support) -> Option<Ending> {
        let opening = word.before(ending);
        // Clothing is no kind of "thing": letters count only if they name a kind.
        let is_real = |word| self.lexicon.frequency(word) > self.settings.tokens as u64 / REAL_WORD;
        let is_kind = ending
            .entry
            .own
            .is_none_or(|word| self.lexicon.traits(word).sortal > 0.0 && is_real(word));
        // Both must be nouns, which a word with a hyphen often is not: "full-length".
        let mut known = [word, ending].into_iter().filter_map(|term| term.entry.head);
        let are_nouns = known.all(|term| self.lexicon.may_be_noun(term))
            && (!opening.ends_with('-') || support != [0.0; 2]);
        (self.settings.calibrated && is_kind && are_nouns).then(|| Ending {
            letters: ending.key.chars().count() as f64,
            after_word: self.words().find(opening).is_some_and(is_real),
        })
    }

    /// Whether a phrase is no name, although the text mostly has its head in names.
    #[inline]
    pub(super) fn has_other_sense(&self, entry: Entry) -> bool {
        let is_plain = |term: u32| self.lexicon.traits(term).capitals <= PLAIN;
        self.traits(entry.head).is_also_common() && entry.own.map_or(entry.plain, is_plain)
    }

    /// How far what is stated of a phrase's shorter form holds for the phrase.
    #[inline]
    pub(super) fn inheritance(&self, entry: Entry) -> f64 {
        if entry.shorter == entry.head && self.has_other_sense(entry) {
            return OTHER_SENSE;
        }
        // What is said of other Smiths is a fair guess for Adam Smith, who is no smith.
        match entry
            .head
            .filter(|&head| entry.shorter == Some(head) && !self.lexicon.traits(head).is_name())
        {
            Some(head) => self.form(entry, self.lexicon.entry(head), Shortening::Head).trust(),
            None => 1.0,
        }
    }
}
