//! Finding the places where a pattern says that one word is a kind of another.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::grammar::template::{Literals, Slot, Step, Template};
use super::grammar::{Class, Classifier, Grammar, Line, Phrase, Place, Word};
use super::usage::Usage;
use crate::corpus::{Corpus, type_of};
use crate::count::Selection;
use crate::runtime::{Access, Buffer, Job, chunks_by_cost};
use crate::{Result, ensure};

/// One statement that a word is a kind of another.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Match {
    /// The positions of the narrower and the broader word in the corpus.
    pub places: [u64; 2],
    /// Their ids, which differ.
    pub words: [u32; 2],
    pub pattern: u32,
    pub weight: f32,
}

pub struct Matcher {
    templates: Vec<Template>,
    weights: Vec<f32>,
    literals: Literals,
    /// For each fixed word, the templates that are anchored on it.
    anchored: Vec<Vec<u32>>,
}

impl Matcher {
    pub fn new(patterns: &[(String, f32)]) -> Result<Self> {
        for (text, weight) in patterns {
            let fits = (1e-6..=1e6).contains(weight);
            ensure!(fits, Input, "the weight of {text:?} must be from 1e-6 to 1e6, not {weight}");
        }
        let mut literals = Literals::default();
        let templates = patterns.iter().map(|(text, _)| Template::parse(text, &mut literals));
        let templates: Vec<_> = templates.collect::<Result<_>>()?;
        let mut anchored = vec![Vec::new(); literals.count() + 1];
        for (index, template) in (0..).zip(&templates) {
            for &word in &template.between[template.anchor].words {
                anchored[word as usize].push(index);
            }
        }
        Ok(Self {
            templates,
            weights: patterns.iter().map(|it| it.1).collect(),
            literals,
            anchored,
        })
    }

    /// What the patterns need to know of each type.
    pub fn classify(
        &self,
        corpus: &Corpus,
        grammar: &Grammar<'_>,
        job: &Job,
    ) -> Result<Buffer<Word>> {
        Classifier::new(grammar, &self.literals).classify(corpus, job)
    }

    pub fn patterns(&self) -> usize {
        self.templates.len()
    }

    /// Every match between two different words of `selection`, in the order of the text.
    pub fn find(
        &self,
        corpus: &Corpus,
        grammar: &Grammar<'_>,
        words: &[Word],
        selection: &Selection,
        usages: &[Usage],
        job: &Job,
    ) -> Result<Buffer<Match>> {
        let mut matches = job.buffer(Access::Random);
        let (of_type, known) = (selection.of_type.verified(), selection.vocabulary.len() as u32);
        let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
        job.begin("matching patterns", tokens.len() as u64);
        let work = |run: Range<usize>| {
            let mut found = Vec::new();
            for bounds in lines[run.start..=run.end].windows(2) {
                let line = Line {
                    tokens: &tokens[bounds[0] as usize..bounds[1] as usize],
                    words,
                    knows_nouns: grammar.english || corpus.layers.pos,
                    head_first: grammar.head_first,
                };
                self.scan(&line, job, |phrases, pattern, index| {
                    let places = phrases.map(|it| bounds[0] + it.head as u64);
                    let words @ [u, v] = places.map(|it| of_type[type_of(tokens[it as usize])]);
                    if u != v && u.max(v) < known {
                        let trust = trust(&line, phrases, usages[u as usize], index);
                        let weight = self.weights[pattern as usize] * trust;
                        found.push(Match { places, words, pattern, weight });
                    }
                })?;
            }
            job.advance(lines[run.end] - lines[run.start]);
            Ok(found)
        };
        let runs = chunks_by_cost(0..corpus.line_count(), 1 << 17, |it| lines[it + 1] - lines[it]);
        job.ordered(runs, work, |found| matches.extend(&found))?;
        Ok(matches)
    }

    /// Reports each match in a line: its phrases, its pattern, and which broader phrase it has.
    fn scan(
        &self,
        line: &Line<'_>,
        job: &Job,
        mut report: impl FnMut([Phrase; 2], u32, usize),
    ) -> Result<()> {
        let mut sides = [Vec::new(), Vec::new()];
        for (place, &token) in (0..).zip(line.tokens) {
            if place & 0xf_ffff == 0xf_ffff {
                job.check()?;
            }
            // Of the patterns that share an anchor, the first that fits is the only one to count.
            let anchored = &self.anchored[line.words[type_of(token)].literal as usize];
            let fits =
                |&&it: &&u32| fill(&self.templates[it as usize], line, place, &mut sides).is_some();
            let Some(&pattern) = anchored.iter().find(fits) else { continue };
            let template = &self.templates[pattern as usize];
            let flipped = usize::from(template.left.is_broader());
            for &narrower in &sides[flipped] {
                for (index, &broader) in sides[1 - flipped].iter().enumerate() {
                    report([narrower, broader], pattern, index);
                }
            }
        }
        Ok(())
    }
}

/// How far a match speaks of the two words themselves. `index` counts the broader phrases.
fn trust(line: &Line<'_>, [narrower, broader]: [Phrase; 2], usage: Usage, index: usize) -> f32 {
    let (x, y) = (line.at(narrower.head), line.at(broader.head));
    let doubts = [
        // "bands such as the Eagles"
        (!usage.name && x.has(Word::CAPITAL) && !line.is(narrower.head - 1, Class::Stop), 0.2),
        // "a sea lion is a seal"
        (narrower.start < narrower.head && line.at(narrower.head - 1).is(Class::Noun), 0.5),
        // "he is an Italian", and titles
        (y.has(Word::CAPITAL) && !line.at(broader.head - 1).is(Class::Stop), 0.25),
        // "a wheel is a part of a car"
        (y.has(Word::RELATIONAL), 0.25),
        // "it is a dog, and cats fear it"
        (index > 0, 0.5),
    ];
    doubts.iter().filter(|doubt| doubt.0).map(|doubt| doubt.1).product()
}

/// Reads the phrases on both sides of a template that is anchored at `anchor`.
fn fill(
    template: &Template,
    line: &Line<'_>,
    anchor: Place,
    [left, right]: &mut [Vec<Phrase>; 2],
) -> Option<()> {
    let (leading, trailing) = template.between.split_at(template.anchor);
    let start = follow(trailing.iter(), line, anchor, 1)?;
    let end = follow(leading.iter().rev(), line, anchor - 1, -1)? + 1;
    left.clear();
    right.clear();
    left.push(match template.left {
        Slot::Narrower => line.phrase_before(end),
        Slot::Subject => line.subject(end),
        Slot::Broader | Slot::Plural => line.kind_before(end),
    }?);
    right.push(if template.right.is_broader() {
        line.kind_after(start)
    } else {
        line.item_after(start)
    }?);
    for (slot, phrase) in [(template.left, left[0]), (template.right, right[0])] {
        if slot == Slot::Plural && !line.at(phrase.head).has(Word::PLURAL) {
            return None;
        }
    }
    if template.left == Slot::Narrower {
        line.extend_before(left);
    }
    match (template.left, template.right) {
        (_, Slot::Narrower) => line.extend_after(right, Line::item_after),
        (Slot::Subject, _) => line.extend_after(right, Line::phrase_after),
        _ => {}
    }
    let (first, last) = (left.last()?, right.last()?);
    let opens = |place: Place| follow(template.before.iter().rev(), line, place, -1);
    (first.start - 1..first.head).find_map(opens)?;
    follow(template.after.iter(), line, last.end, 1).map(|_| ())
}

/// Takes the steps from `place` in one direction, and gives the place after them.
fn follow<'a>(
    steps: impl Iterator<Item = &'a Step>,
    line: &Line<'_>,
    mut place: Place,
    direction: Place,
) -> Option<Place> {
    for step in steps {
        if step.words.contains(&line.at(place).literal) {
            place += direction;
        } else if !step.optional {
            return None;
        }
    }
    Some(place)
}
