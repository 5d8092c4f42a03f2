"""What each group says around one word, in a table of posts with reposts.

    python examples/posts.py posts.csv acting --by group --unit author

A reposted text counts once. So does each comment on it.
"""

import argparse

import lexspace as lx

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("posts", help="a CSV, JSON or Parquet file with a column `text`")
parser.add_argument("word", help="a word, a phrase or a query")
parser.add_argument("--by", default="group", help="the column that has the groups")
parser.add_argument("--unit", help="a column such as author, whose posts are one piece of evidence")
args = parser.parse_args()

corpus = lx.Corpus.read(args.posts)

profile = corpus.profile(args.word, by=args.by, unit=args.unit)
print(profile, end="\n\n")
for group, posts in corpus.group_by(args.by).items():
    print(f"{group}: {posts.collocates(args.word, 10)}", end="\n\n")
print(profile.lines)
