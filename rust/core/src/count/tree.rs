//! One sentence's dependency tree, and the constructions in it.
//!
//! Universal Dependencies hangs a preposition, a copula and a conjunction on the content word.
//! spaCy's English labels make the first two heads. The constructions are the same for both.

use crate::corpus::{Corpus, NO_HEAD, Token, tag_letter, type_of};
use crate::{Error, Result};

#[derive(Default)]
pub struct Tree<'c> {
    pub types: Vec<usize>,
    pub tokens: Vec<Token<'c>>,
    pub heads: Vec<Option<usize>>,
    /// Each word's first dependent, and the next dependent of its own head.
    first_child: Vec<Option<usize>>,
    next_sibling: Vec<Option<usize>>,
}

/// A preposition between a head and its object.
pub struct Phrase {
    pub head: usize,
    pub preposition: usize,
}

impl<'c> Tree<'c> {
    /// Becomes the tree of a line, or fails if it is not one.
    pub fn load(&mut self, corpus: &'c Corpus, line: usize) -> Result<()> {
        let span = corpus.line_span(line)?;
        let broken = |fault: String| -> Result<()> {
            let start = corpus.text(span.start..span.end.min(span.start + 8))?;
            Err(Error::Input(format!(
                "{}: the sentence that begins {start:?} has a broken tree: {fault}",
                corpus.source(line)?
            )))
        };
        self.types.clear();
        self.types.extend(corpus.tokens.get(span.clone())?.iter().map(|&token| type_of(token)));
        self.tokens.clear();
        self.tokens.extend(self.types.iter().map(|&id| corpus.token(id)));
        self.heads.clear();
        for (word, &offset) in corpus.heads.get(span.clone())?.iter().enumerate() {
            let head = word.checked_add_signed(offset as isize).filter(|&head| head < span.len());
            if offset == NO_HEAD {
                return broken(format!("word {} has no head", word + 1));
            } else if head.is_none() {
                return broken(format!("the head of word {} is outside the sentence", word + 1));
            }
            self.heads.push(head.filter(|_| offset != 0));
        }

        for links in [&mut self.first_child, &mut self.next_sibling] {
            links.clear();
            links.resize(span.len(), None);
        }
        let mut unvisited = Vec::new();
        for (word, head) in self.heads.iter().enumerate().rev() {
            match head {
                Some(head) => self.next_sibling[word] = self.first_child[*head].replace(word),
                None => unvisited.push(word),
            }
        }
        let mut reached = 0;
        while let Some(word) = unvisited.pop() {
            reached += 1;
            unvisited.extend(self.children(word));
        }
        if reached < span.len() { broken("its heads form a cycle".into()) } else { Ok(()) }
    }

    /// A word's relation to its head, without any subtype.
    pub fn relation(&self, word: usize) -> &'c str {
        let relation = self.tokens[word].relation;
        relation.bytes().position(|byte| byte == b':').map_or(relation, |end| &relation[..end])
    }

    pub fn has_tag(&self, word: usize, tag: &str) -> bool {
        tag_letter(self.tokens[word].pos) == tag
    }

    pub fn children(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_child[word], |&child| self.next_sibling[child])
    }

    fn child(&self, word: usize, relations: &[&str]) -> Option<usize> {
        self.children(word).find(|&child| relations.contains(&self.relation(child)))
    }

    /// The verb, subject and object of the clause that `word` heads, if it has either argument.
    pub fn clause(&self, word: usize) -> Option<(usize, Option<usize>, Option<usize>)> {
        let subject = self.child(word, &["nsubj", "nsubjpass"]);
        let (verb, object) = match self.child(word, &["cop"]) {
            Some(copula) => (copula, Some(word)),
            None => (word, self.child(word, &["obj", "dobj", "attr", "acomp"])),
        };
        (subject.or(object).is_some() && self.has_tag(verb, "v")).then_some((verb, subject, object))
    }

    /// The prepositional phrase whose object is `word`.
    pub fn phrase(&self, word: usize) -> Option<Phrase> {
        let head = self.heads[word]?;
        match self.relation(word) {
            "nmod" | "obl" => {
                // The possessive 's is a case marker too, but no preposition.
                let marks =
                    |&child: &usize| self.relation(child) == "case" && self.has_tag(child, "p");
                self.children(word).find(marks).map(|preposition| Phrase { head, preposition })
            }
            "pobj" if matches!(self.relation(head), "prep" | "agent" | "dative") => {
                Some(Phrase { head: self.heads[head]?, preposition: head })
            }
            _ => None,
        }
    }

    /// The conjunction between the conjunct `word` and its head. In a list it is the last one.
    pub fn conjunction(&self, word: usize) -> Option<usize> {
        const LONGEST_LIST: usize = 100;
        let head = self.heads[word].filter(|_| self.relation(word) == "conj")?;
        let later = |&word: &usize| {
            let mut siblings =
                std::iter::successors(self.next_sibling[word], |&it| self.next_sibling[it]);
            siblings.find(|&it| self.relation(it) == "conj").or_else(|| self.child(word, &["conj"]))
        };
        let cc = |of: usize| {
            self.children(of).filter(move |&it| {
                self.relation(it) == "cc" && self.tokens[it].relation != "cc:preconj"
            })
        };
        let before = cc(word).find(|&it| it < word).or_else(|| cc(head).find(|&it| head < it));
        before.or_else(|| {
            std::iter::successors(Some(word), later).take(LONGEST_LIST).find_map(|it| cc(it).next())
        })
    }
}
