from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, NotRequired, Required, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "COMPRESSIONS",
    "MEANING_DIMENSIONS",
    "Column",
    "Corpus",
    "Counts",
    "DocumentIndex",
    "Embedding",
    "Hits",
    "Hypernymy",
    "Located",
    "Lock",
    "Observed",
    "Phrases",
    "Record",
    "Resampler",
    "Scorer",
    "Senses",
    "Shards",
    "Space",
    "Thesaurus",
    "Vocabulary",
    "__version__",
    "acronyms",
    "analogy_scores",
    "blend",
    "check_context",
    "check_terms",
    "csv_lines",
    "cut_for",
    "cut_to_comments",
    "find_originals",
    "function_words",
    "function_words_among",
    "is_archive",
    "is_missing",
    "is_visible",
    "language_of",
    "link_documents",
    "list_words",
    "measures",
    "query_words",
    "ranks",
    "read_batches",
    "read_cooccur",
    "read_documents",
    "read_files",
    "read_ids",
    "read_sheet",
    "read_table",
    "read_triples",
    "read_vectors",
    "remove",
    "rename",
    "sgns_phrase_step",
    "sgns_step",
    "stems",
    "stop_words",
    "text_column",
    "train_sgns",
    "truncated_svd",
    "weights",
    "words_per_document",
    "write_atomically",
    "write_cooccur",
    "write_triples",
    "write_vectors",
]

__version__: str

_Path: TypeAlias = str | PathLike[str]
_Resources: TypeAlias = tuple[int | None, int | None, _Path | None]
_Pattern: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint32]]

# Options, as the core's structs of the same fields take them.

@type_check_only
class ReadOptions(TypedDict):
    format: str | None
    encoding: str | None
    split: str
    document: str
    wrapped: bool | None
    text: str | None
    fields: list[str] | None
    columns: list[str] | None
    piece: NotRequired[object]

@type_check_only
class Layout(TypedDict):
    material: str
    document: str
    wrapped: bool | None

@type_check_only
class TermsOptions(TypedDict, total=False):
    lowercase: bool | None
    normalize: bool | None
    punctuation: bool | None
    numbers: bool
    addresses: bool
    emoji: bool
    split_hyphens: bool
    stop_words: Sequence[str]
    lemma: bool
    lemmas: dict[str, str]
    stem: str | None
    acronyms: Sequence[str]
    tag: bool
    target_pos: list[str]
    context_pos: list[str]

@type_check_only
class SearchOptions(TypedDict):
    query: str
    near: str | None
    window: int
    within: str
    terms: TermsOptions

@type_check_only
class Neighbourhood(TypedDict):
    left: int
    right: int
    stop_words: list[str]

@type_check_only
class CollocationOptions(TypedDict):
    around: Neighbourhood
    by_relation: bool
    relation: str | None
    measure: str
    k: int | None
    min_count: int | None
    min_documents: int

@type_check_only
class ContextOptions(TypedDict, total=False):
    kind: Required[str]
    left: int
    right: int
    decay: str
    close_gaps: bool
    within: str
    mark: str | None
    subsample: float | None
    seed: int
    scheme: str

@type_check_only
class CountOptions(TypedDict):
    context: ContextOptions
    terms: TermsOptions
    min_count: int
    max_contexts: int | None
    phrases: NotRequired[list[str]]
    named_phrases: NotRequired[list[str]]
    packed: NotRequired[bool]
    located: NotRequired[bool]

@type_check_only
class CandidateOptions(TypedDict):
    terms: TermsOptions
    min_count: int
    words: bool

@type_check_only
class Weighting(TypedDict):
    name: str
    context_power: float
    shift: float
    discount: bool

@type_check_only
class MeasureOptions(TypedDict):
    name: str
    top: int | None

@type_check_only
class SearchRequest(TypedDict):
    measure: MeasureOptions
    role: str
    k: int

@type_check_only
class SvdOptions(TypedDict):
    dim: int
    power: float
    seed: int
    tolerance: float

@type_check_only
class SgnsOptions(TypedDict):
    dim: int
    window: int
    negatives: int
    epochs: int
    subsample: float
    min_count: int
    learning_rate: float
    within: str
    seed: int

@type_check_only
class BlendOptions(TypedDict):
    dim: int
    within: str
    terms: TermsOptions
    weights: Sequence[float]
    strengths: Mapping[str, float]
    recipe: Mapping[str, object]

@type_check_only
class ThesaurusOptions(TypedDict):
    terms: TermsOptions
    min_count: int
    within: str

@type_check_only
class VectorFileOptions(TypedDict):
    layout: str
    limit: int | None
    skip_repeats: bool
    encoding: str

@type_check_only
class HypernymyOptions(TypedDict):
    terms: TermsOptions
    min_count: int
    patterns: list[tuple[str, float]] | None
    english: bool | None
    function_words: Sequence[str]
    head_first: bool

@type_check_only
class HypernymySearch(TypedDict):
    role: str
    k: int
    min_score: float
    min_count: int
    max_count: int | None

@final
@type_check_only
class TermList:
    def names(self) -> list[str]: ...
    def keys(self) -> list[str]: ...
    def known(self) -> list[bool]: ...

@type_check_only
class SenseOptions(TypedDict):
    senses: int | None
    max_senses: int
    merge_above: float
    min_share: float
    window: int
    sample: int
    seed: int
    terms: TermsOptions

@type_check_only
class Design(TypedDict):
    starts: list[int]
    ordered: bool
    min_count: int
    min_documents: int
    shuffles: int
    seed: int

@type_check_only
class Sampling(TypedDict):
    rows: int | None
    columns: int
    each: int
    whole: int | None

@final
class Record:
    def __new__(cls) -> Self: ...
    @staticmethod
    def open(path: _Path) -> Record: ...
    @staticmethod
    def from_bytes(data: bytes) -> Record: ...
    def save(self, path: _Path) -> None: ...
    @staticmethod
    def save_all(files: Sequence[tuple[Record, _Path, _Path]]) -> None: ...
    def version(self) -> int | None: ...
    def path(self) -> str | None: ...
    def kind(self) -> str: ...
    def fingerprint(self) -> str | None: ...
    def to_bytes(self) -> bytes: ...
    def with_value(self, name: str, value: object) -> Record: ...
    def with_part(self, name: str, part: Record) -> Record: ...
    def with_array(self, name: str, array: NDArray[np.uint8 | np.float32]) -> Record: ...
    def has_array(self, name: str) -> bool: ...
    def value(self, name: str) -> str: ...
    def part(self, name: str) -> Record: ...
    def array(self, name: str) -> NDArray[Any]: ...

@final
class Lock:
    def __new__(cls, path: _Path) -> Self: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *_raised: object) -> None: ...

def rename(path: _Path, target: _Path) -> None: ...
def remove(path: _Path) -> None: ...
def write_atomically(path: _Path, data: bytes | Iterable[bytes]) -> None: ...

@final
class Vocabulary:
    def __new__(cls, words: Sequence[str], frequencies: Sequence[int] | None) -> Self: ...
    def __len__(self) -> int: ...
    def words(self) -> list[str]: ...
    def names(self, ids: Sequence[int]) -> list[str]: ...
    def frequencies(self) -> NDArray[np.uint64]: ...
    def find(self, words: Iterable[str], strict: bool) -> NDArray[np.int64]: ...
    def find_pairs(self, pairs: Iterable[Sequence[str]], strict: bool) -> NDArray[np.int64]: ...
    def subset(self, ids: NDArray[np.uint32]) -> Vocabulary: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Vocabulary: ...

def stop_words(language: str) -> list[str]: ...
def function_words(language: str) -> list[str]: ...
def language_of(corpus: Corpus) -> str | None: ...
def query_words(corpus: Corpus, query: str, terms: TermsOptions) -> list[str]: ...
def acronyms(corpus: Corpus, terms: TermsOptions) -> list[str]: ...
def cut_for(corpus: Corpus, terms: TermsOptions) -> Corpus: ...

@final
class Space:
    def __new__(
        cls,
        words: Vocabulary,
        contexts: Vocabulary,
        pattern: _Pattern,
        values: NDArray[np.float32],
        settings: Mapping[str, object],
    ) -> Self: ...
    def words(self) -> Vocabulary: ...
    def contexts(self) -> Vocabulary: ...
    def settings(self) -> str: ...
    def cells(self) -> int: ...
    def pattern(self) -> _Pattern: ...
    def values(self) -> NDArray[np.float32]: ...
    def cell(self, row: int, column: int) -> float: ...
    def store(self) -> Record: ...
    def store_packed(self, counts: Counts) -> Record | None: ...
    @staticmethod
    def restore(record: Record) -> Space: ...

@final
class Corpus:
    def __len__(self) -> int: ...
    def describe(self) -> str: ...
    def files(self) -> list[str]: ...
    def document_files(self) -> NDArray[np.uint32]: ...
    def document_lines(self, document: int) -> list[str]: ...
    def select(self, documents: Sequence[int]) -> Corpus: ...
    @staticmethod
    def concat(corpora: Sequence[Corpus], resources: _Resources) -> Corpus: ...
    def term_keys(self, terms: TermsOptions) -> list[str]: ...
    def document_numbers(self) -> list[int]: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Corpus: ...

@final
class Column:
    def __new__(cls, values: Iterable[Any], plain: Callable[[Any], Any] | None = None) -> Self: ...
    def __len__(self) -> int: ...
    def cells(self) -> list[Any]: ...
    def places(self) -> NDArray[np.uint32]: ...
    def first(self) -> Any: ...
    def take(self, documents: NDArray[np.uint32]) -> Column: ...
    @staticmethod
    def concat(columns: Sequence[Column]) -> Column: ...
    def distinct(self) -> Column: ...
    def typed(self) -> Column: ...
    def conflict(self) -> str | None: ...
    def by(self, unit: str) -> Column: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Column: ...

def is_archive(path: _Path) -> bool: ...
def is_visible(name: _Path) -> bool: ...

_Fields: TypeAlias = list[tuple[str, Column]]
_Line: TypeAlias = tuple[int, list[str]]

def is_missing(text: str) -> bool: ...
def text_column(names: Sequence[str], wanted: str | None) -> int: ...
def read_table(path: _Path, encoding: str, key: str) -> _Fields: ...
def read_sheet(
    path: _Path,
    encoding: str,
    separator: int | None,
    width: int,
    is_header: Callable[[list[str]], bool],
    sample: bool = False,
) -> tuple[list[_Line], list[_Line], list[_Line], _Line | None, str]: ...
def read_batches(
    batches: Iterator[Any], layout: Layout, bytes: int, resources: _Resources
) -> tuple[Corpus, _Fields]: ...
def read_files(
    paths: Sequence[_Path], how: ReadOptions, resources: _Resources
) -> tuple[Corpus, _Fields]: ...
def read_documents(documents: Iterator[Any], layout: Layout, resources: _Resources) -> Corpus: ...
def read_ids(
    ids: NDArray[np.uint32], bounds: NDArray[np.uint64], words: Sequence[str], resources: _Resources
) -> Corpus: ...
def check_context(context: ContextOptions) -> None: ...
def check_terms(terms: TermsOptions) -> None: ...
def list_words(
    corpus: Corpus, terms: TermsOptions, min_count: int, resources: _Resources
) -> Vocabulary: ...

_Companions: TypeAlias = list[tuple[str, str, int, float, float, int]]

@final
class Hits:
    def __new__(cls, corpus: Corpus, search: SearchOptions, enough: int | None) -> Self: ...
    def __len__(self) -> int: ...
    def per_document(self) -> NDArray[np.uint64]: ...
    def take(self, hits: Sequence[int]) -> Hits: ...
    def without(self, is_left_out: NDArray[np.bool_]) -> Hits: ...
    def sample(self, size: int, seed: int) -> Hits: ...
    def sorted(self, keys: Sequence[str | NDArray[np.uint32]]) -> Hits: ...
    def lines(
        self, start: int, stop: int, width: int
    ) -> tuple[list[tuple[str, str, str, str, int]], list[int]]: ...
    def json_members(self, start: int, stop: int, width: int) -> tuple[list[str], list[int]]: ...
    def collocates(
        self, how: CollocationOptions
    ) -> tuple[list[tuple[str, str, float, int, int, int]], int, int]: ...
    def sample_groups(
        self, groups: NDArray[np.uint32], group_count: int, size: int, seed: int
    ) -> list[Hits]: ...
    def company(
        self,
        groups: NDArray[np.uint32],
        units: NDArray[np.uint32],
        group_count: int,
        around: Neighbourhood,
        k: int,
    ) -> list[tuple[_Companions, _Companions]]: ...

def csv_lines(rows: Iterable[Sequence[object]]) -> str: ...
def function_words_among(commonest: Sequence[tuple[str, int]]) -> list[str]: ...
def stems(words: Sequence[str], language: str) -> list[str]: ...
def words_per_document(corpus: Corpus, terms: TermsOptions) -> NDArray[np.uint64]: ...

@final
class Located: ...

@final
class Counts:
    def __new__(
        cls,
        words: Vocabulary,
        contexts: Vocabulary,
        pattern: _Pattern,
        values: NDArray[np.uint32 | np.uint64 | np.float64],
    ) -> Self: ...
    @staticmethod
    def count(
        corpus: Corpus,
        how: CountOptions,
        words: Vocabulary | None,
        contexts: Vocabulary | None,
        resources: _Resources,
    ) -> Counts: ...
    @staticmethod
    def sum(parts: Sequence[Counts], approximate: bool, resources: _Resources) -> Counts: ...
    def ending_with(self, phrases: int) -> Counts: ...
    def of_phrases(
        self, corpus: Corpus, phrases: Sequence[str], strict: bool, resources: _Resources
    ) -> tuple[Counts, list[str]]: ...
    def weight(self, weighting: Weighting, resources: _Resources) -> Space: ...
    def located(self) -> Located | None: ...
    def weight_packed(self, weighting: Weighting, resources: _Resources) -> Space: ...
    def weight_other(
        self, other: Counts, weighting: Weighting
    ) -> tuple[list[int], list[float]]: ...
    def words(self) -> Vocabulary: ...
    def contexts(self) -> Vocabulary: ...
    def settings(self) -> str: ...
    def cells(self) -> int: ...
    def is_whole(self) -> bool: ...
    def total(self) -> float: ...
    def pattern(self) -> _Pattern: ...
    def values(self) -> NDArray[Any]: ...
    def cell(self, row: int, column: int) -> float: ...
    def store(self) -> Record: ...
    def store_packed(self, resources: _Resources) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Counts: ...

@final
class Shards:
    @staticmethod
    def check(counting: CountOptions) -> None: ...
    @staticmethod
    def cut(path: _Path, reading: ReadOptions, unit: str, size: int) -> str: ...
    @staticmethod
    def read(
        paths: Sequence[_Path], reading: ReadOptions, resources: _Resources
    ) -> tuple[Corpus, _Fields]: ...
    @staticmethod
    def save(
        corpus: Corpus, metadata: Record, terms: TermsOptions, output: _Path, resources: _Resources
    ) -> None: ...
    @staticmethod
    def select(
        corpus: _Path, documents: Sequence[int], output: _Path, resources: _Resources
    ) -> None: ...
    @staticmethod
    def outline(
        corpora: Sequence[_Path], files: Sequence[str], resources: _Resources
    ) -> Corpus: ...
    @staticmethod
    def census(
        corpora: Sequence[_Path], outline: Corpus | None, resources: _Resources
    ) -> Corpus: ...
    @staticmethod
    def frame(
        census: Corpus,
        counting: CountOptions,
        words: Vocabulary | None,
        contexts: Vocabulary | None,
        output: _Path,
        resources: _Resources,
    ) -> None: ...
    @staticmethod
    def length(corpus: _Path) -> int: ...
    @staticmethod
    def count(
        corpus: _Path, start: int, frame: _Path, output: _Path, resources: _Resources
    ) -> None: ...
    @staticmethod
    def add(counts: Sequence[_Path], output: _Path, resources: _Resources) -> None: ...
    @staticmethod
    def finish(counts: Sequence[_Path], frame: _Path, resources: _Resources) -> Counts: ...
    @staticmethod
    def is_whole(path: _Path, resources: _Resources) -> bool: ...

@final
class Phrases:
    @staticmethod
    def candidates(
        corpus: Corpus, how: CandidateOptions, resources: _Resources
    ) -> tuple[list[str], NDArray[np.int64], dict[str, NDArray[np.float64]]]: ...
    @staticmethod
    def in_passages(
        corpus: Corpus,
        names: Sequence[str],
        weights: Sequence[float],
        share: float,
        terms: TermsOptions,
        resources: _Resources,
    ) -> NDArray[np.uint64]: ...
    @staticmethod
    def join(
        corpus: Corpus, phrases: Sequence[str], words: Vocabulary, terms: TermsOptions
    ) -> tuple[Corpus, Vocabulary]: ...
    @staticmethod
    def singulars(words: Sequence[str]) -> list[str]: ...
    @staticmethod
    def locate(
        corpus: Corpus, phrases: Sequence[str], terms: TermsOptions, resources: _Resources
    ) -> tuple[list[str], NDArray[np.uint32], NDArray[np.uint64], NDArray[np.uint32]]: ...

_Ids: TypeAlias = NDArray[np.uint32]
_Cells: TypeAlias = tuple[_Ids, NDArray[np.float32]]
_Query: TypeAlias = int | _Cells

def measures() -> list[tuple[str, bool, list[str]]]: ...
def weights() -> list[str]: ...
def analogy_scores(
    multiply: bool,
    shifted: bool,
    cosines: tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]],
) -> NDArray[np.float64]: ...
def ranks(weights: NDArray[np.float32]) -> NDArray[np.uint32]: ...

@final
class Scorer:
    def __new__(cls, space: Space) -> Self: ...
    def row(self, id: int) -> _Cells: ...
    def score(self, u: _Query, v: _Query, measure: MeasureOptions) -> float: ...
    def score_pairs(
        self, pairs: _Ids, measure: MeasureOptions, resources: _Resources
    ) -> NDArray[np.float64]: ...
    def score_matrix(
        self, narrower: _Ids, broader: _Ids, measure: MeasureOptions, resources: _Resources
    ) -> NDArray[np.float64]: ...
    def search(
        self,
        queries: Sequence[_Query],
        candidates: _Ids | None,
        search: SearchRequest,
        resources: _Resources,
    ) -> list[list[tuple[str, float]]]: ...
    def explain(
        self, u: _Query, v: _Query, measure: MeasureOptions
    ) -> list[tuple[int, float, float, float]]: ...
    def select(
        self,
        columns: _Ids | None,
        strongest: int | None,
        settings: Mapping[str, object],
        resources: _Resources,
    ) -> Space: ...

@final
class Observed:
    def __new__(cls, space: Space, counts: Counts) -> Self: ...
    def select(
        self, space: Space, part: Space, columns: _Ids | None, resources: _Resources
    ) -> Observed: ...
    def row(self, id: int) -> list[float]: ...
    def is_whole(self) -> bool: ...
    def totals(self) -> Counts: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Observed: ...

_Found: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]
_Coordinates: TypeAlias = tuple[
    NDArray[np.uint64] | NDArray[np.float64], tuple[NDArray[np.uint32], NDArray[np.uint32]]
]

@final
class Embedding:
    def __new__(
        cls,
        words: Vocabulary,
        vectors: NDArray[np.float32],
        dim: int,
        settings: Mapping[str, object],
    ) -> Self: ...
    def words(self) -> Vocabulary: ...
    def dim(self) -> int: ...
    def settings(self) -> str: ...
    def vectors(self) -> NDArray[np.float32]: ...
    def row(self, row: int) -> NDArray[np.float32]: ...
    def singular_values(self) -> NDArray[np.float64]: ...
    def score(
        self,
        metric: str,
        rows: NDArray[np.int64],
        columns: NDArray[np.int64],
        cross: bool,
        resources: _Resources,
    ) -> NDArray[np.float64]: ...
    def nearest(
        self,
        metric: str,
        rows: Sequence[int],
        probes: NDArray[np.float32] | None,
        candidates: NDArray[np.uint32] | None,
        k: int,
        resources: _Resources,
    ) -> _Found: ...
    def analogies(
        self,
        multiply: bool,
        triples: NDArray[np.uint32],
        candidates: NDArray[np.uint32] | None,
        k: int,
        resources: _Resources,
    ) -> _Found: ...
    def infer(self, text: str, sentences: Corpus | None) -> NDArray[np.float32]: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Embedding: ...

@final
class Thesaurus:
    @staticmethod
    def count(
        corpus: Corpus,
        how: ThesaurusOptions,
        phrases: Sequence[str] | Located,
        resources: _Resources,
    ) -> Thesaurus: ...
    def entries(self) -> Vocabulary: ...
    def headwords(self) -> Vocabulary: ...
    def settings(self) -> str: ...
    def neighbors(
        self,
        queries: Sequence[str],
        corpus: Corpus | None,
        k: int,
        among: tuple[NDArray[np.uint32] | None, bool],
        resources: _Resources,
    ) -> list[tuple[list[tuple[str, int]], list[tuple[str, float]]]]: ...
    def score_pairs(
        self,
        pairs: Sequence[Sequence[str]],
        corpus: Corpus | None,
        strict: bool,
        resources: _Resources,
    ) -> list[float]: ...
    def compare(
        self, first: str, second: str, corpus: Corpus | None
    ) -> tuple[tuple[str, str], float, list[tuple[str, float, float, float | None]]]: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Thesaurus: ...

def truncated_svd(space: Space, settings: SvdOptions, resources: _Resources) -> Embedding: ...
def train_sgns(
    corpus: Corpus,
    terms: TermsOptions,
    phrases: Sequence[str],
    settings: SgnsOptions,
    resources: _Resources,
) -> Embedding: ...
def blend(
    parts: Sequence[Embedding], corpus: Corpus, settings: BlendOptions, resources: _Resources
) -> Embedding: ...
def sgns_step(
    inputs: NDArray[np.float32], outputs: NDArray[np.float32], rate: float, negative_weight: float
) -> float: ...
def sgns_phrase_step(
    vector: NDArray[np.float32],
    outputs: NDArray[np.float32],
    contexts: int,
    rate: float,
    negative_weight: float,
) -> None: ...
def write_vectors(embedding: Embedding, path: _Path, layout: str) -> None: ...
def read_vectors(path: _Path, settings: VectorFileOptions) -> Embedding: ...
def write_cooccur(counts: Counts, path: _Path, vocabulary_path: _Path) -> None: ...
def read_cooccur(path: _Path, vocabulary_path: _Path) -> tuple[Vocabulary, _Coordinates]: ...
def write_triples(matrix: Counts | Space, path: _Path) -> None: ...
def read_triples(path: _Path, encoding: str) -> tuple[Vocabulary, Vocabulary, _Coordinates]: ...

@final
class Hypernymy:
    @staticmethod
    def fit(corpus: Corpus, how: HypernymyOptions, resources: _Resources) -> Hypernymy: ...
    @staticmethod
    def english_patterns() -> list[tuple[str, float]]: ...
    def words(self) -> Vocabulary: ...
    def settings(self) -> str: ...
    def phrase_count(self) -> int: ...
    def min_score(self) -> float: ...
    def read(self, texts: Sequence[str], strict: bool) -> TermList: ...
    def link_count(self) -> int: ...
    def links(self) -> list[tuple[str, str, int]]: ...
    def members(self, terms: TermList, k: int) -> TermList: ...
    def endings(self, terms: TermList) -> list[int | None]: ...
    def passages(self, terms: TermList) -> tuple[int, list[NDArray[np.uint32]]]: ...
    def score_pairs(
        self, terms: TermList, pairs: NDArray[np.uint32], resources: _Resources
    ) -> NDArray[np.float64]: ...
    def search(
        self,
        queries: TermList,
        how: HypernymySearch,
        candidates: TermList | None,
        resources: _Resources,
    ) -> str: ...
    def parts(self, terms: TermList) -> str: ...
    def routes(self, narrower: str, broader: str) -> list[tuple[str, str | None, float]]: ...
    def quotes(self, narrower: str, broader: str) -> tuple[int, int | None, list[list[str]]]: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Hypernymy: ...

@final
class Senses:
    @staticmethod
    def induce(
        corpus: Corpus,
        embedding: Record,
        rows: Sequence[int],
        how: SenseOptions,
        resources: _Resources,
    ) -> Senses: ...
    def embedding(self) -> Record: ...
    def settings(self) -> str: ...
    def rows(self) -> NDArray[np.uint32]: ...
    def bounds(self) -> NDArray[np.uint64]: ...
    def frequencies(self) -> NDArray[np.uint64]: ...
    def shares(self) -> NDArray[np.float32]: ...
    def description(self, sense: int) -> str: ...
    def vectors(self, pull: float) -> NDArray[np.float32]: ...
    def documents(self, corpus: Corpus, terms: TermsOptions) -> list[list[int]]: ...
    def probabilities(
        self, queries: Sequence[tuple[int, Sequence[int], Sequence[int]]]
    ) -> list[list[float]]: ...
    def concordance(
        self, corpus: Corpus, words: tuple[int, int], sense: int | None, width: int, limit: int
    ) -> list[tuple[int, float, list[str]]]: ...
    def relabel(self, corpus: Corpus, names: Sequence[str], resources: _Resources) -> Corpus: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Senses: ...

COMPRESSIONS: list[str]
MEANING_DIMENSIONS: int

def find_originals(
    corpus: Corpus, groups: NDArray[np.uint32], shortest: int, resources: _Resources
) -> tuple[NDArray[np.uint32], int]: ...
def cut_to_comments(
    corpus: Corpus, originals: NDArray[np.uint32], resources: _Resources
) -> tuple[Corpus, NDArray[np.uint32]]: ...
def link_documents(corpus: Corpus, counted: NDArray[np.bool_]) -> NDArray[np.uint32]: ...

@final
class DocumentIndex:
    def __new__(
        cls,
        corpus: Corpus,
        counting: CountOptions,
        phrases: Sequence[str],
        units: NDArray[np.uint32],
        resources: _Resources,
    ) -> Self: ...
    def word_count(self) -> int: ...
    def words(self) -> Vocabulary: ...
    def contexts(self) -> Vocabulary: ...
    def changes(
        self,
        design: Design,
        words: NDArray[np.uint32],
        meanings: NDArray[np.float32],
        resources: _Resources,
    ) -> tuple[
        NDArray[np.float64],
        NDArray[np.float32],
        NDArray[np.int64],
        NDArray[np.float32],
        NDArray[np.float64],
    ]: ...
    def habits(self, design: Design) -> NDArray[np.uint32]: ...
    def sample(
        self, sampling: Sampling, chosen: NDArray[np.bool_], resources: _Resources
    ) -> Counts: ...
    def rows(self, words: Sequence[int]) -> list[list[NDArray[np.uint32]]]: ...

@final
class Resampler:
    def __new__(cls, index: DocumentIndex, words: Sequence[int], resources: _Resources) -> Self: ...
    def replicates(self, copies: NDArray[np.uint32], resources: _Resources) -> list[Counts]: ...
