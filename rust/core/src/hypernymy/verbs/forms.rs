//! Finding the English verbs of a text, and the infinitive of each of their forms.

use crate::Result;
use crate::corpus::Corpus;
use crate::count::Selection;
use crate::hypernymy::grammar::{Cue, Cues, Word, english};
use crate::runtime::Job;

/// In [`Forms::infinitives`]: a type that is no verb.
pub const NO_VERB: u32 = u32::MAX;
/// The most verbs, so that a verb and a context fit in 32 bits.
pub const MOST_VERBS: usize = 1 << 15;
/// How often a verb must follow `to` or a modal verb.
const INFINITIVE_USES: u64 = 2;
/// A verb that is an infinitive this many times as often as it follows an article opens no term.
const ONLY_A_VERB: u64 = 20;
/// So is a word in `ing` that comes before an article so many times as often as after one.
const ONLY_A_GERUND: u64 = 4;
/// Added to both sides of a ratio of uses.
const FEW: f32 = 10.0;

pub struct Forms {
    /// The words that are verbs, in order.
    pub verbs: Vec<u32>,
    /// How often each of them follows an article, as a noun does.
    pub after_article: Vec<u64>,
    /// How often each occurs as a participle, for each time that it occurs otherwise.
    pub inflected: Vec<f32>,
    /// For each type, the word of its infinitive or [`NO_VERB`].
    pub infinitives: Vec<u32>,
}

impl Forms {
    /// For each type, its infinitive's place among the verbs, or [`NO_VERB`].
    pub fn numbers(&self) -> Vec<u32> {
        let number = |word| self.verbs.binary_search(word).map_or(NO_VERB, |verb| verb as u32);
        self.infinitives.iter().map(number).collect()
    }
}

/// A verb is a word that is seen as an infinitive and as a participle. Its types get the mark.
pub fn find_forms(
    corpus: &Corpus,
    all: &Selection,
    cues: &[Cues],
    words: &mut [Word],
    job: &Job,
) -> Result<Forms> {
    let (of_type, known) = (all.of_type.all()?, all.vocabulary.len());
    let may_be_verb = |id: &usize| {
        let word = words[*id];
        (word.is_content() || word.has(Word::VERB))
            && !word.has(Word::CAPITAL)
            && (of_type[*id] as usize) < known
    };
    let types: Vec<_> = (0..cues.len()).filter(may_be_verb).collect();
    let mut counts = vec![[0; 2]; known];
    for &id in types.iter().filter(|&&id| !words[id].has(Word::PARTICIPLE)) {
        let [as_infinitive, as_noun] = &mut counts[of_type[id] as usize];
        *as_infinitive += cues[id].of(Cue::AfterModal);
        *as_noun += cues[id].of(Cue::AfterArticle);
    }

    let (mut infinitives, mut verbs) = (vec![NO_VERB; words.len()], Vec::new());
    for &id in types.iter().filter(|&&id| words[id].has(Word::PARTICIPLE)) {
        let spellings = english::infinitives(corpus.token(id).form);
        let spelled = spellings.iter().filter_map(|spelling| all.vocabulary.find(spelling));
        // A stemmer or lemmas have already made the participle its infinitive's word.
        let best = spelled.chain([of_type[id]]).max_by_key(|&word| counts[word as usize][0]);
        if let Some(verb) = best.filter(|&word| counts[word as usize][0] >= INFINITIVE_USES) {
            infinitives[id] = verb;
            verbs.push(verb);
        }
    }
    verbs.sort_unstable();
    verbs.dedup();
    verbs.truncate(MOST_VERBS);
    for &id in &types {
        let verb = if words[id].has(Word::PARTICIPLE) { infinitives[id] } else { of_type[id] };
        infinitives[id] = if verbs.binary_search(&verb).is_ok() { verb } else { NO_VERB };
    }
    words
        .iter_mut()
        .zip(&infinitives)
        .for_each(|(word, &verb)| word.mark(Word::VERB, verb != NO_VERB));
    for &id in &types {
        let [as_infinitive, as_noun] = counts[of_type[id] as usize];
        words[id].mark(Word::PREDICATE, infinitives[id] != NO_VERB && as_infinitive > as_noun);
        let is_only_verb = if words[id].has(Word::PARTICIPLE) {
            // "*creating* a", but hardly ever "a *creating*"
            let [as_verb, as_noun] =
                [Cue::BeforeArticle, Cue::AfterArticle].map(|cue| cues[id].of(cue));
            words[id].has(Word::GERUND) && as_verb > ONLY_A_GERUND * as_noun + 1
        } else {
            as_infinitive > ONLY_A_VERB * as_noun
        };
        words[id].mark(Word::ONLY_VERB, is_only_verb && infinitives[id] != NO_VERB);
    }
    let after_article = verbs.iter().map(|&verb| counts[verb as usize][1]).collect();
    let (mut forms, uses) = (vec![[0.0; 2]; verbs.len()], corpus.type_frequencies(job)?);
    for &id in &types {
        if let Ok(verb) = verbs.binary_search(&infinitives[id]) {
            forms[verb][usize::from(words[id].has(Word::PARTICIPLE))] += uses[id] as f32;
        }
    }
    let inflected = forms.iter().map(|[plain, participles]| (participles + FEW) / (plain + FEW));
    Ok(Forms { verbs, after_article, inflected: inflected.collect(), infinitives })
}
