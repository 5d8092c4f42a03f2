"""Files of many batches read as their parts do, wherever the batches happen to end."""

import pytest

import lexspace as lx

RECORDS = {
    "a.txt": "Dogs bark{0}.\n",
    "a.csv": '{0},"Dogs bark{0}."\n',
    "a.jsonl": '{{"text": "Dogs bark{0}."}}\n',
    "a.wiki": '<doc id="{0}">\nDogs bark{0}.\n</doc>\n',
    "a.vrt": "<s>\nDogs\tNNS\tdog\nbark{0}\tVB\tbark\n<g/>\n.\t.\t.\n</s>\n",
    "a.conllu": "# sent_id = {0}\n1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n"
    "2\tbark{0}\tbark\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n",
}
SIZE = 50_000


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", RECORDS)
def test_every_record_is_whole_and_on_its_line(tmp_path, name, newline):
    header = "id,text\n" * (name == "a.csv")
    text = header + "".join(map(RECORDS[name].format, range(SIZE)))
    (tmp_path / name).write_text(text, newline=newline)
    corpus = lx.Corpus.read(tmp_path / name, document="file")
    assert corpus.text(0).split("\n") == [f"Dogs bark{number}." for number in range(SIZE)]
    line = text[: text.rindex("Dogs")].count("\n") + 1
    assert corpus.concordance(f"bark{SIZE - 1}").column("source") == [f"{tmp_path / name}:{line}"]


@pytest.mark.parametrize("threads", [1, 2])
def test_millions_of_new_words_among_old_ones_keep_their_types(tmp_path, threads):
    """So many that each thread's cache is emptied on the way, and its ids start again."""
    lines = [f"w{n} (w{n // 2}), x{n} y{n % 1000}" for n in range(1_200_000)]
    (tmp_path / "long.txt").write_text("\n".join(lines))
    corpus = lx.Corpus.read(tmp_path / "long.txt", threads=threads, wrapped=False)
    assert corpus.text(0).split("\n") == lines
