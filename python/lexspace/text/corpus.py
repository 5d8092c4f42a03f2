"""Text that has been read once, and can then be counted, searched and divided in any way."""

import itertools
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from .. import _core
from .._base.options import Path, Resources, file_path, resources, several, whole, whole_or_none
from .._base.results import Table
from .._base.stored import Stored
from .._base.vocabulary import Vocabulary
from ..counting.contexts import WINDOW, Context
from ..counting.count import count, counting_options
from ..counting.counts import Counts
from ..errors import UsageError
from . import reading, selection
from .metadata import Metadata
from .paths import on_disk
from .phrases import Phrases, find_phrases, phrase_list
from .reading import DEFAULT_DOCUMENT, DEFAULT_SPLIT, Document, Format, Split
from .terms import Terms, terms_or_default

# What only one method needs is imported in that method, so that commands start quickly.
if TYPE_CHECKING:
    from .concordance.lines import Concordance, Limit
    from .profile.groups import Step
    from .profile.result import Profile


class Corpus(Stored):
    """Documents as token ids, with their spelling, punctuation, annotation and metadata.

    Make one with `Corpus.read`, `from_texts`, `from_tokens`, `from_ids` or `from_spacy`. They
    all take `threads`, `memory` and `scratch`, as `count` does.
    """

    _kind = "corpus"

    def __init__(self, core: _core.Corpus, metadata: Metadata) -> None:
        self._core = core
        self._metadata = metadata
        # The saved file that this was opened from, and its inputs other than texts.
        self._file: str | None = None
        self._inputs: list[str] = []
        # How these documents were selected, in words.
        self._selection: tuple[str, ...] = ()

    @classmethod
    def read(
        cls,
        source: Path | Iterable[Path],
        *,
        format: Format | None = None,
        encoding: str | None = None,
        split: Split = DEFAULT_SPLIT,
        document: Document = DEFAULT_DOCUMENT,
        wrapped: bool | None = None,
        text: str | None = None,
        fields: Sequence[str] | None = None,
        columns: Sequence[str] | None = None,
        names: str | None = None,
        metadata: Any = None,
        on: str = "file",
        metadata_encoding: str = "utf-8",
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """Read text, tables, JSON, XML, HTML, Word, subtitles or treebanks, compressed or not.

        Args:
            source: A path, a folder, a pattern such as `"wiki/*.txt"`, `"-"` for standard input,
                or a list of them. A zip or tar archive is read as a folder: `"novels.zip/*.xml"`.
            format: The files' format, if their extensions do not say.
            encoding: The files' encoding, if it is not UTF-8 or what they declare.
            split: `"whitespace"` for text that is already tokenised.
            document: What a document is: a `"record"` (a row, an object, a `<doc>`; in plain text,
                the file), a `"file"`, a `"block"` between blank lines, or a `"line"`.
            wrapped: Whether the text is hard-wrapped, if that is not to be detected.
            text: The column, key or XML element that holds a record's text.
            fields: The other columns or keys to keep as metadata, if not all.
            columns: The leading columns of a vertical file: `"word"`, `"pos"`, `"lemma"` or `"_"`.
            names: Metadata in the names of files and folders, such as `"{author}_{year}.txt"`.
            metadata: A table (a CSV file or a data frame) with a row for each file or record.
            on: The table's column that has the file names, or a field that the records have too.
            metadata_encoding: The table's encoding, which `encoding` does not affect.
        """
        how = reading.reading_options(
            format=format,
            encoding=encoding,
            split=split,
            document=document,
            wrapped=wrapped,
            text=text,
            fields=fields,
            columns=columns,
        )
        use = resources(threads, memory, scratch)
        corpus = cls(*reading.read_files(source, how, names, metadata, on, metadata_encoding, use))
        corpus._inputs = [file_path(metadata)] if isinstance(metadata, str | os.PathLike) else []
        return corpus

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        metadata: Any = None,
        text: str = "text",
        split: Split = DEFAULT_SPLIT,
        wrapped: bool | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each string: from any iterable, or a pandas or Polars column.

        A whole data frame gives its column `text`, and its other columns as metadata. `metadata`
        is a dict of lists, a list of dicts or a data frame, with an entry for each document.
        """
        use = resources(threads, memory, scratch)
        return cls(*reading.read_texts(texts, metadata, text, split, wrapped, use))

    @classmethod
    def from_tokens(
        cls,
        documents: Iterable[Iterable[str]],
        *,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each list of tokens, counted exactly as given. Generators are fine."""
        return cls(*reading.read_tokens(documents, metadata, resources(threads, memory, scratch)))

    @classmethod
    def from_spacy(
        cls,
        docs: Iterable[Any],
        *,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each spaCy `Doc`, with its sentences, lemmas, tags and parse."""
        return cls(*reading.read_spacy(docs, metadata, resources(threads, memory, scratch)))

    @classmethod
    def from_ids(
        cls,
        documents: Any,
        words: Iterable[str],
        *,
        lengths: Any = None,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each array of ids, where id `i` stands for `words[i]`.

        `documents` is an iterable of arrays, a matrix with a row for each document, or one flat
        array, which `lengths` cuts into documents. `words` may be a dict from word to id.
        """
        use = resources(threads, memory, scratch)
        return cls(*reading.read_ids(documents, words, lengths, metadata, use))

    def __len__(self) -> int:
        """The number of documents."""
        return len(self._core)

    @property
    def metadata(self) -> dict[str, list[Any]]:
        """Each field's value for each document, `None` where it is missing."""
        return {name: column.to_list() for name, column in self._metadata.columns.items()}

    @property
    def numbers(self) -> list[int]:
        """Each document's number in the corpus as it was read, which a selection keeps."""
        return self._core.document_numbers()

    def select(self, documents: Iterable[int] | None = None, /, **conditions: Any) -> Self:
        """The documents that meet every condition, or those at the given places.

        A condition is a value (`author="Austen"`), a collection or range
        (`year=range(1990, 2000)`), a function, or a slice, which leaves out its end
        (`date=slice("2020-03-01", "2020-06-01")`).
        """
        places = selection.select(self._metadata, len(self), documents, conditions)
        return self._take(places, *selection.described(documents, conditions))

    def group_by(self, field: str, key: Callable[[Any], Any] | None = None) -> dict[Any, Self]:
        """A corpus for each value of a field, or of `key(value)`, in order of value.

        Documents without a value are left out, with a warning. `key=lambda year: year // 10 * 10`
        gives decades.
        """
        groups = selection.group_by(self._metadata, field, key)
        how = f"{field} in the group " if key else f"{field}="
        return {value: self._take(places, f"{how}{value}") for value, places in groups.items()}

    def deduplicate(self, *, threads: int | None = None) -> Self:
        """The corpus without the documents that repeat another, exactly or nearly.

        Texts of under six words are kept, and so are those that fill in one form differently.
        """
        from .copies import first_versions

        return self._take(first_versions(self, threads), "no copies")

    def count(
        self,
        context: Context = WINDOW,
        *,
        terms: Terms | None = None,
        min_count: int = 5,
        max_contexts: int | None = None,
        vocabulary: Iterable[str] | None = None,
        contexts: Iterable[str] | None = None,
        phrases: Phrases = False,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Counts:
        """Count each word's contexts, exactly.

        Args:
            context: A `Window`, `Dependencies`, `Documents` or `Baskets`.
            terms: How tokens become words.
            min_count: Words that occur less often get no row or column.
            max_contexts: Keep only this many contexts: the commonest, or the first of `vocabulary`.
            vocabulary: Exactly these words, in this order, whatever their frequency, so that the
                counts of different corpora line up. They are a window's or basket's contexts too,
                unless `contexts` names those. Another `Counts` gives its own contexts.
            contexts: Exactly these contexts, in this order.
            phrases: Phrases that get rows too, after the words': `True` for those that `phrases`
                finds, or your own list or file. They change nothing about any word.
            threads: How many threads to use. The default is one for each core.
            memory: A budget such as `"2GB"`, beyond which work goes through scratch files.
            scratch: The folder for those files.
        """
        use = resources(threads, memory, scratch)
        plan = self._plan(context, terms, min_count, max_contexts, vocabulary, phrases, use)
        return count(*plan, contexts, use)

    def _plan(
        self,
        context: Context,
        terms: Terms | None,
        min_count: int,
        max_contexts: int | None,
        vocabulary: Iterable[str] | None,
        phrases: Phrases,
        use: Resources,
    ) -> tuple[_core.Corpus, "_core.CountOptions", Iterable[str] | None]:
        """The text, options and vocabulary for a count."""
        vocabulary = list(vocabulary) if isinstance(vocabulary, Iterator) else vocabulary
        terms = terms_or_default(terms)._lined_up_with(vocabulary)
        text, settings = terms._text(self._core), terms._settings(self._core)
        options = counting_options(context, settings, min_count, max_contexts)
        options["phrases"] = phrase_list(text, phrases, settings, use)
        return text, options, vocabulary

    def vocabulary(self, terms: Terms | None = None, min_count: int = 1) -> Vocabulary:
        """The words that `count` would give rows, with their frequencies."""
        settings = terms_or_default(terms)._settings(self._core)
        return Vocabulary(
            _core.list_words(self._core, settings, whole(min_count, "min_count", 0), resources())
        )

    def frequencies(
        self, terms: Terms | None = None, min_count: int = 1, *, limit: int | None = None
    ) -> Table[tuple[str, int]]:
        """`(word, frequency)` for each word, the commonest first."""
        words = self.vocabulary(terms, min_count)
        counts = words.frequencies[: limit and whole(limit, "limit")].tolist()
        return Table(
            ("word", "frequency"), zip(words.names(range(len(counts))), counts, strict=True)
        )

    def phrases(
        self,
        k: int | None = None,
        *,
        terms: Terms | None = None,
        min_count: int | None = None,
        threads: int | None = None,
    ) -> Table[tuple[str, int, int, float]]:
        """The terms of two to five words, best first: `(phrase, frequency, documents, score)`.

        Args:
            k: How many to return, or `None` for all.
            terms: How tokens become words. Its stop words count as function words.
            min_count: By default 2 in a short text, 3 in a million words and 13 in 60 million.
        """
        terms = terms_or_default(terms)
        text, k = terms._text(self._core), whole_or_none(k, "k")
        return find_phrases(text, k, terms._settings(text), min_count, resources(threads))

    def key_terms(
        self,
        reference: Any = None,
        k: int | None = 100,
        *,
        terms: Terms | None = None,
        min_count: int | None = None,
        threads: int | None = None,
    ) -> Table[tuple[str, int, int, float]]:
        """What the text is about, best first: `(term, frequency, documents, score)`.

        Args:
            reference: General text to compare with. A corpus or a model is best; a frequency list
                may be a file, a mapping or a table.
            k: How many words and phrases to return, or `None` for all.
            min_count: By default 1 in a text of up to 300,000 words, and then as for `phrases`.
        """
        from .key_terms import key_terms

        terms = terms_or_default(terms)
        text, k = terms._text(self._core), whole_or_none(k, "k")
        return key_terms(text, reference, k, terms, min_count, resources(threads))

    def concordance(
        self,
        word: str,
        *,
        near: str | None = None,
        window: int = 5,
        width: int = 8,
        limit: "Limit" = "auto",
        first: bool = False,
        seed: int = 0,
        sort: str | Iterable[str] = (),
        show: str | Iterable[str] = (),
        within: str = "line",
        terms: Terms | None = None,
    ) -> "Concordance":
        """A query's hits as written, `(left, word, right, source, document)`, and their `total`.

        `document` is the number in the corpus as it was read, also in a selection.

        Args:
            word: A word, or a query such as `human right*`, `(civil|human) rights`,
                `take {0,3} account` or `[pos=ADJ] [lemma=right]`.
            near: Keep only the hits with this other query at most `window` words away.
            width: How many words to show on each side.
            limit: How many lines, or `None` for all. By default 100 are shown, and all exported.
            first: Take the first lines, in place of a random sample, which `seed` fixes.
            sort: `"left"`, `"word"`, `"right"` or a field of the metadata, or a list of these.
            show: The fields of the metadata to add as columns.
            within: What a hit and its context never leave, as for a `Window`.
            terms: What counts as a word: with a stemmer, `dog` finds `dogs` too.
        """
        from .concordance.lines import Concordance
        from .concordance.search import search_options

        search = search_options(self, word, terms, within, near, window)
        return Concordance(
            self, search, width=width, limit=limit, first=first, seed=seed, sort=sort, show=show
        )

    def collocates(
        self,
        word: str,
        k: int | None = 20,
        *,
        window: int = 5,
        left: int | None = None,
        right: int | None = None,
        within: str = "line",
        relation: bool | str = False,
        measure: str = "log_dice",
        min_count: int | None = None,
        min_documents: int = 1,
        function_words: bool = False,
        deduplicate: bool = True,
        terms: Terms | None = None,
    ) -> Table[tuple[Any, ...]]:
        """The words that go with a query: `(collocate, score, count, documents, frequency)`.

        Args:
            word: A word, or any query that `concordance` takes.
            k: How many to list, or `None` for all.
            window: How many words to look at on each side, unless `left` or `right` says.
            within: What the window never leaves, as for a `Window`.
            relation: In parsed text, `True` for the `k` best in each grammatical relation, in place
                of a window, or the name of one, such as `"obj"`. It adds the column `relation`.
            measure: A weight that measures association, such as `"pmi"` or `"log_likelihood"`.
            min_count: How often a word must be near the query: 3, or less if none is.
            min_documents: In how many documents it must be.
            function_words: Whether to list the function words of the corpus's language too.
            deduplicate: Whether copies and near copies of a document count once.
            terms: What counts as a word. `context_pos` narrows the collocates.
        """
        from .concordance.collocates import collocates
        from .concordance.search import neighbourhood, search_options

        search = search_options(self, word, terms, within)
        return collocates(
            self,
            search,
            neighbourhood(self, search["terms"], window, left, right, function_words),
            k=k,
            measure=measure,
            relation=relation,
            min_count=min_count,
            min_documents=min_documents,
            deduplicate=deduplicate,
        )

    def profile(
        self,
        queries: str | Iterable[str],
        by: str,
        *,
        step: "Step" = None,
        ordered: bool | None = None,
        window: int = 5,
        within: str = "line",
        k: int = 8,
        lines: int = 5,
        seed: int = 0,
        deduplicate: bool = True,
        unit: str | None = None,
        terms: Terms | None = None,
    ) -> "Profile":
        """How often each query occurs in each period or group, and in what company.

        Args:
            queries: Words, or any queries that `concordance` takes.
            by: The field of the metadata that gives the groups.
            step: The length of a period, such as 10. For dates also `"year"`, `"month"` or `"day"`.
            ordered: Whether the groups are periods. By default numbers and dates are.
            window: How many words on each side of a hit are its collocates.
            within: What a hit and its window never leave, as for a `Window`.
            k: How many collocates to list for each group, at most.
            lines: How many lines to draw from each group, at random. `seed` fixes them.
            deduplicate: Whether copies and near copies of a document count once.
            unit: A field such as `"author"`. Documents with one value are one piece of evidence.
            terms: What counts as a word.
        """
        from .profile.result import profile

        return profile(
            self,
            queries,
            by,
            step=step,
            ordered=ordered,
            window=window,
            within=within,
            k=k,
            lines=lines,
            seed=seed,
            deduplicate=deduplicate,
            unit=unit,
            terms=terms,
        )

    @classmethod
    def concat(
        cls,
        corpora: "Iterable[Corpus]",
        *,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """The corpora one after another, without reading them again. `a + b` joins two."""
        parts = list(map(checked_corpus, several(corpora, "corpora")))
        core = _core.Corpus.concat([part._core for part in parts], resources(None, memory, scratch))
        return cls(core, Metadata.concat([(part._metadata, len(part)) for part in parts]))

    def __add__(self, other: "Corpus") -> Self:
        return self.concat([self, other])

    def text(self, document: int) -> str:
        """A document as it was written, with single spaces and without blank lines."""
        return "\n".join(self._core.document_lines(*selection.places([document], len(self))))

    def info(self) -> dict[str, Any]:
        facts = json.loads(self._core.describe())
        return {
            "kind": self._kind,
            **{name: facts[name] for name in ("documents", "lines", "tokens", "split", "wrapped")},
            "layers": [name for name, present in facts["layers"].items() if present],
            "metadata": self._metadata.names,
        }

    def __repr__(self) -> str:
        facts = json.loads(self._core.describe())
        wrapped = ", hard-wrapped" if facts["wrapped"] else ""
        return f"<Corpus: {len(self):,} documents, {facts['tokens']:,} tokens{wrapped}>"

    def _field(self, name: str) -> list[Any]:
        return self._metadata.column(name).to_list()

    def _take(self, places: list[int], *described: str) -> Self:
        part = type(self)(self._core.select(places), self._metadata.take(places))
        part._inputs = [self._file] if self._file else self._inputs
        part._selection = (*self._selection, *described)
        return part

    def _sources(self) -> Iterable[str]:
        return itertools.chain(self._inputs, map(on_disk, self._core.files()))

    def _store(self) -> _core.Record:
        return self._core.store().with_part("metadata", self._metadata.store())

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        corpus = cls(_core.Corpus.restore(record), Metadata.restore(record.part("metadata")))
        corpus._file = record.path()
        return corpus


def checked_corpus(corpus: object) -> Corpus:
    """`corpus`, which must be one."""
    if not isinstance(corpus, Corpus):
        advice = "make one with Corpus.read, Corpus.from_texts or Corpus.from_tokens"
        if isinstance(corpus, Stored) and corpus._kind == "model":
            advice = "pass its text, model.corpus"
        raise UsageError(f"expected a Corpus, not a {type(corpus).__name__}: {advice}")
    return corpus


def sample_corpus() -> Corpus:
    """A few thousand words of English on animals, drinks, fruit and vehicles, to try things on."""
    with open(os.path.join(os.path.dirname(__file__), "sample.txt"), encoding="utf-8") as file:
        return Corpus.from_texts(file.read().split("\n\n"))
