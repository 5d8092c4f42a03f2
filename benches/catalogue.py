"""Every public operation and command, as the scripts that `steps` runs on `inputs.Forms`."""

# These are not timed. A gold set has a pair for every 1,000 tokens, and at least 200.
PREPARATION = """
words = list(filter(str.isalpha, space.words[: size // 100 + 50]))
word = words[15]
other = words[16]
three = words[15:18]
longest = max(words, key=len)
phrase = corpus.concordance(f'{word} *', limit=1, first=True)[0][1]
hundred = words[15:115]
pairs = draw(words, 1000, 2)
triples = draw(words, 100, 3)
sentence = ' '.join(words[10:30])
rows = judged(draw(words, max(size // 1000, 200), 2))
gold_file = written(table('word1 word2 label fold', rows))
graded = written(table('word1 word2 score', [(*it[:2], n % 7) for n, it in enumerate(rows)]))
analogy_file = written(table(': all', draw(words, 1000, 4)))
labels = {'a': words[0:400:2], 'b': words[1:400:2]}
labels_file = written(table('word label', [(it, key) for key in labels for it in labels[key]]))
corpus_file = written(corpus.save)
model_folder = written(model.save)
counts_file = written(counts.save)
space_file = written(space.save)
embedding_file = written(embedding.save)
hypernymy_file = written(hypernymy.save)
triples_file = written(counts.to_triples)
cooccur_file = written(lambda it: counts.to_glove(it, it.with_suffix('.vocab')))
binary_file = written(lambda it: embedding.to_word2vec(it, binary=True))
vectors_file = written(embedding.to_word2vec)
glove_file = written(embedding.to_glove)
every = vocabulary.words
numbers = numpy.arange(len(every))
small = lx.sample_corpus().count(min_count=2).weight('ppmi')
"""

ON_TEXT = {
    "Reading": """
lx.Corpus.read(txt, document='block')
    $ frequencies {txt} --document block
lx.Corpus.read(txt, split='whitespace')
    $ frequencies {txt} --split whitespace
lx.Corpus.read(gz)
    $ frequencies {gz}
lx.Corpus.read(csv)
    $ frequencies {csv}
lx.Corpus.read(tsv)
    $ frequencies {tsv}
corpus = lx.Corpus.read(jsonl)
    $ frequencies {jsonl}
lx.Corpus.read(wikiextractor)
    $ frequencies {wikiextractor}
treebank = lx.Corpus.read(conllu)
    $ frequencies {conllu}
lx.Corpus.read(vertical)
    $ frequencies {vertical}
lx.Corpus.from_texts(texts)
lx.Corpus.from_texts(frame)
lx.Corpus.from_tokens(tokens)
lx.Corpus.from_ids(ids, numbering)
lx.Corpus.from_spacy(spacy_docs)
""",
    "Models": """
model = lx.build(corpus, min_count=least)
    $ build {corpus} --min-count {least} -o {out}
model.save(out)
lx.load(model_folder)
model.info()
    $ info {model_folder}
model.neighbors(word)
    $ neighbors {model_folder} {word}
model.broader(word)
    $ broader {model_folder} {word}
model.narrower(word)
model.score(word, other)
model.score_pairs(pairs, missing='nan')
model.explain(word, other)
    $ explain {model_folder} {word} {other}
model.contexts(word)
model.concordance(word)
model.collocates(word)
model.profile(three, 'year', step=10)
model.analogy(*three)
model.neighbors(phrase)
    $ neighbors {model_folder} {phrase}
model.senses(three)
model.taxonomy()
    $ taxonomy {model_folder}
thesaurus = lx.Thesaurus.fit(corpus, min_count=least)
thesaurus.info()
thesaurus.neighbors(word)
thesaurus.neighbors_many(hundred)
thesaurus.score(word, other)
thesaurus.score_pairs(pairs, missing='nan')
thesaurus.explain(word, other)
""",
    "Phrases, collocates and profiles": """
corpus.phrases()
    $ phrases {corpus}
corpus.key_terms()
    $ terms {corpus}
corpus.count(phrases=True, min_count=least)
corpus.collocates(word)
    $ collocates {corpus} {word}
profile = corpus.profile(three, by='year', step=10)
    $ profile {corpus} -t {word} --by year --step 10
profile.to_html()
corpus.concordance(f'{word[:2]}*').total
corpus.concordance(phrase).to_csv()
corpus.deduplicate()
""",
    "Corpora": """
corpus.info()
    $ info {corpus}
corpus.metadata['year']
corpus.text(0)
early = corpus.select(year=range(1950))
    $ frequencies {corpus} --select year=1900
late = corpus.select(range(len(early), len(corpus)))
corpus.group_by('by')
decades = comparison.periods(corpus, 'year', 10)
lx.Corpus.concat([early, late])
frequencies = corpus.frequencies()
    $ frequencies {corpus}
corpus.concordance(word)
    $ concordance {corpus} {word}
corpus.concordance(word, near=other)
    $ concordance {corpus} {word} --near {other}
vocabulary = corpus.vocabulary()
vocabulary.id(word)
vocabulary.names(numbers)
vocabulary.ids(every)
vocabulary.find(every)
vocabulary.pair_ids(pairs)
vocabulary.subset(numbers[::2])
lx.Vocabulary.of(every)
frequencies.column('word')
frequencies.to_records()
frequencies.to_csv()
frequencies.to_pandas()
""",
    "Counting and weighting": """
counts = corpus.count(lx.Window(5), min_count=least)
    $ count {corpus} --min-count {least} -o {out}
corpus.count(lx.Window(5, decay='harmonic'), min_count=least)
corpus.count(lx.Window(2, mark='offset'), min_count=least)
corpus.count(terms=lx.Terms(stop_words='english', stem='english'), min_count=least)
corpus.count(lx.Documents(), min_count=least)
    $ count {corpus} --context documents --min-count {least} -o {out}
corpus.count(lx.Baskets(), min_count=least, max_contexts=100)
treebank.count(lx.Dependencies(), min_count=least)
    $ count {treebank} --context joint --min-count {least} -o {out}
lx.count_sharded(txt, executor=futures.ThreadPoolExecutor(2), folder=out, shard_size='16MB')
lx.Counts.sum([counts, counts], approximate=True)
space = counts.weight('ppmi', context_power=0.75)
    $ build {txt} --min-count {least} --no-hypernymy -o {out}
counts.info()
lx.Terms.from_settings(counts.settings['terms'])
space.info()
    $ info {space}
space.select(most_frequent=100)
space.select(strongest=20)
space.without_counts()
""",
    "Sparse queries": """
space.score(word, other, 'invcl')
    $ score {space} {word} {other} --measure invcl
space.score_pairs(pairs, 'balapinc')
space.score_matrix(hundred, hundred, 'clarke_de')
ranking = space.neighbors(word)
    $ neighbors {space} {word}
space.neighbors_many(hundred)
space.broader(word)
    $ broader {space} {word}
space.narrower(word)
    $ narrower {space} {word}
space.top_contexts(word)
    $ contexts {space} {word}
space.analogy(*three)
    $ analogy {space} {three}
space.analogies(triples)
why = space.explain(word, other, corpus=corpus)
    $ explain {space} {word} {other} --corpus {corpus}
why.to_dict()
space.infer('unseen', [sentence + ' unseen'])
space.phrase(phrase, corpus)
row = space.row(word)
row.neighbors()
row.shared(row)
row.to_dict()
row.to_numpy()
row.to_table()
""",
    "Embeddings": """
embedding = space.svd(50)
    $ build {txt} --min-count {least} --svd 50 -o {out}
lx.train_sgns(corpus, dim=50, epochs=1, min_count=least)
    $ sgns {corpus} --dim 50 --epochs 1 --min-count {least} -o {out}
lx.embed(corpus, min_count=least)
    $ embed {corpus} --min-count {least} -o {out}
embedding.infer(longest + 's')
embedding.infer('unseen', [sentence + ' unseen'])
embedding.info()
embedding.score(word, other)
    $ score {embedding} {word} {other}
embedding.score_pairs(pairs)
embedding.score_matrix(hundred, hundred)
embedding.neighbors(word)
    $ neighbors {embedding} {word}
embedding.neighbors_many(hundred)
embedding.nearest(embedding.vectors[:1000])
embedding.analogy(*three)
    $ analogy {embedding} {three}
embedding.analogies(triples)
embedding.align(embedding)
lx.DocumentVectorizer(dim=50, min_count=least).fit_transform(texts)
vectorizer = lx.DocumentVectorizer(embedding)
vectorizer.fit(texts)
vectorizer.transform(texts)
""",
    "Entailment and lexicons": """
hypernymy = lx.Hypernymy.fit(corpus, min_count=least)
    $ build {txt} --min-count {least} -o {out}
hypernymy.info()
hypernymy.score(word, other)
    $ score {hypernymy} {word} {other}
hypernymy.score_pairs(pairs, missing='nan')
hypernymy.broader(word)
    $ broader {hypernymy} {word}
hypernymy.narrower(word)
    $ narrower {hypernymy} {word}
hypernymy.explain(word, other, corpus=corpus)
    $ explain {hypernymy} {word} {other} --corpus {corpus}
hypernymy.links()
hypernymy.broader(phrase)
taxonomy = hypernymy.taxonomy(hundred)
    $ taxonomy {hypernymy} {hundred}
taxonomy.to_skos()
classifier = lx.EntailmentClassifier.fit([space], gold_file)
    $ classify fit {space} {gold_file} -o {out}
classifier.info()
classifier.score(word, other)
    $ classify score {classifier} {word} {other}
classifier.score_pairs(pairs)
classifier.broader(word)
lexicon = lx.Lexicon.grow(embedding, labels)
    $ lexicon grow {embedding} {labels_file} -o {out}
lx.Lexicon.grow(space, labels)
lx.Lexicon.from_seeds(embedding, [word], [other])
    $ lexicon seeds {embedding} --positive {word} --negative {other}
lexicon.info()
lexicon.label(word)
    $ lexicon show {lexicon} {word}
lexicon.score(word, 'a')
lexicon.top('a')
lexicon.table()
""",
    "Senses": """
senses = lx.Senses.induce(corpus, embedding, hundred)
    $ senses induce {embedding} {hundred} --corpus {corpus} -o {out}
senses.info()
senses.describe(word)
    $ senses show {senses} {word}
senses.table()
senses.pick(word, sentence)
    $ senses pick {senses} {word} {sentence}
senses.probabilities(word, sentence)
senses.score(word, other)
senses.score_pairs(pairs)
senses.score_in_context([(word, other)] * 1000, [(sentence, sentence)] * 1000)
senses.concordance(corpus, word)
    $ senses concordance {senses} {corpus} --word {word}
senses.relabel(corpus)
    $ senses relabel {senses} {corpus} -o {out}
""",
    "Comparing": """
change = lx.compare(early, late, min_count=least)
    $ compare {corpus} --by year --step 50 --min-count {least}
lx.compare(decades, min_count=least)
change.table()
change.summary()
change.keyness()
change.to_dict()
shift = change.explain(next(iter(change.scores)))
shift.collocates()
shift.neighbors()
shift.lines()
shift.to_dict()
replicates = lx.bootstrap(corpus, min_count=least)
replicates.score(word, other, 'cosine')
    $ bootstrap {corpus} --min-count {least} --pair {word} {other}
replicates.score_pairs(pairs[:100], 'cosine')
replicates.samples(pairs[:10], 'cosine')
replicates.half(0)
replicates.neighbors(word)
    $ bootstrap {corpus} --min-count {least} --neighbors {word}
""",
    "Evaluation": """
gold = lx.read_gold(gold_file)
gold.column('fold')
gold.select(fold='test')
gold.take(numpy.ones(len(gold), bool))
gold.for_task('detection')
gold.identities()
gold.clusters()
evaluation.read_scores(graded)
report = lx.evaluate(space, gold, measure='invcl')
report.to_table()
    $ evaluate {space} {gold_file} --measure invcl
report.to_dict()
report.predictions()
str(lx.evaluate(embedding, graded, task='similarity'))
    $ evaluate {embedding} {graded} --task similarity
str(lx.evaluate(embedding, analogy_file, task='analogy'))
    $ evaluate {embedding} {analogy_file} --task analogy
paired = lx.compare_models(space, space, gold, measure=('invcl', 'cosine'))
paired.to_table()
paired.to_dict()
evaluation.compare_reports(report, report)
evaluation.summarize([report])
evaluation.tabulate([report])
evaluation.tabulate_tests([paired])
grid = lx.sweep(corpus, [gold], contexts=[lx.Window(2), lx.Window(5)], min_count=least)
    $ sweep {corpus} --gold {gold_file} --min-count {least}
grid.to_table()
grid.to_dict()
grid.to_csv()
grid.to_pandas()
""",
    "Plots": """
plot.neighbors(space, three).savefig(out)
plot.entailment(space, hundred[:10], 'weeds_prec').savefig(out)
plot.explanation(why).savefig(out)
plot.taxonomy(taxonomy).savefig(out)
profile.plot(out.with_suffix('.png'))
shift.plot(out.with_suffix('.png'))
report.plot(out.with_suffix('.png'))
evaluation.plot_precision_recall([report]).savefig(out)
""",
    "Files and other libraries": """
corpus.save(out)
lx.load(corpus_file)
counts.save(out)
lx.load(counts_file)
space.save(out)
lx.load(space_file)
embedding.save(out)
lx.load(embedding_file)
hypernymy.save(out)
lx.load(hypernymy_file)
lx.load(written(senses.save))
lx.load(written(lexicon.save))
lx.load(written(classifier.save))
pickle.loads(pickle.dumps(corpus))
pickle.loads(pickle.dumps(space))
pickle.loads(pickle.dumps(embedding))
pickle.loads(pickle.dumps(hypernymy))
pickle.loads(pickle.dumps(change))
counts.to_triples(out)
    $ export {counts} --format triples -o {out}
space.to_triples(out)
lx.Counts.from_triples(triples_file)
counts.to_glove(out, out.with_suffix('.vocab'))
    $ export {counts} --format cooccur -o {out}
lx.Counts.from_glove(cooccur_file, cooccur_file.with_suffix('.vocab'))
embedding.to_word2vec(out, binary=True)
    $ export {embedding} --format word2vec-binary -o {out}
lx.Embedding.from_word2vec(binary_file, binary=True)
embedding.to_word2vec(out)
    $ export {embedding} --format word2vec -o {out}
lx.Embedding.from_word2vec(vectors_file)
embedding.to_glove(out)
    $ export {embedding} --format glove -o {out}
lx.Embedding.from_glove(glove_file)
matrix = counts.to_scipy()
lx.Counts.from_matrix(matrix, counts.words, counts.contexts)
lx.Space.from_matrix(matrix, counts.words, counts.contexts)
space.to_pandas()
vectors = embedding.to_pandas()
lx.Embedding.from_matrix(vectors)
""",
}

WITHOUT_TEXT = """
lx.__version__
    $ --version
    $ --help
lx.sample_corpus()
    $ demo
lx.stop_words('english')
lx.Hypernymy.english_patterns()
wordnet = lx.WordNet()
wordnet.related('poodles', steps=3)
    $ wordnet related poodles --steps 3
wordnet.base_forms('geese')
wordnet.synsets('dog')
wordnet.relation('hot', 'cold')
wordnet.relatives('dog')
wordnet.words()
wordnet.synset_counts()
    $ wordnet counts
wordnet.lemma_counts()
wordnet.gold()
    $ wordnet gold -o {out}
wordnet.profile(small, ['dog', 'cider'])
    $ wordnet profile {small} dog cider
"""
