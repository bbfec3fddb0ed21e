"""Lists as they are published: each kind of file gives the words that it holds."""

import json
import os
import re
import subprocess
import tracemalloc
from itertools import product

import pytest

from ops.processes import ROOT
from tests.dictionaries.files import folder_of, read, words_of
from tests.test_docs import blocks
from wordboard import Malformed, load_dictionary
from wordboard.dictionaries.own import load_folder

SHAPES = {
    "array": '["cat","dog","żal"]',
    "indented array": json.dumps(["cat", " dog ", "żal", "ice cream", 3, None], indent=2),
    "object": json.dumps({"cat": 1, "dog": ["a", "hound"], "żal": {"meaning": "regret"}}, indent=1),
    "wrapped": json.dumps({"language": "mixed", "words": ["cat", "dog", "żal"]}),
    "wrapped with an object": json.dumps({"words": ["cat", "dog", "żal"], "meta": {"count": 3}}),
    "wrapped with anything": json.dumps(
        {"stats": {"n": 3}, "tags": ["pets"], "Words": ["cat", "dog", "żal"]}
    ),
    "wrapped object": json.dumps({"meta": {"count": 3}, "words": {"cat": 1, "dog": 2, "żal": 3}}),
    "wrapped under another key": json.dumps({"version": 2, "data": ["cat", "dog", "żal"], "meta": {}}),
    "wrapped twice": json.dumps({"data": {"words": ["cat", "dog", "żal"]}, "meta": {}}),
    "wrapped alone": json.dumps({"animals": ["cat", "dog", "żal"]}),
    "records": json.dumps([{"rank": 1, "word": word} for word in ("cat", "dog", "żal")]),
    "pairs": '[["cat",3],["dog",2],["żal",1]]',
    "JSON below a directive": '# mine\n@case plain\n\ufeff[\r\n"cat","dog","żal"]',
    "no JSON": "[animals]\ncat\ndog\nżal",
    "count first": "   12 CAT\n    7 DOG\n    1 ŻAL\n",
    "rank and count": "1\tcat\t90\n2\tdog\t80\n3\tżal\t7\n4\t1999\t2",
    "numbers of all kinds": "1. cat\n2) dog\n1,204 0.5% 1e-05 żal",
    "count first under a heading": "count,word\n12,cat\n7,dog\n1,żal",
    "count first between titles": "My words\nrank word\n1 cat\n2 dog\n3 żal\n4 cat\n5 dog\nTotal 5",
    "no count first": "cat\n3 blind mice\ndog\nżal",
    "empty first column": ",cat\n,dog,\n,,\n,żal",
    "quoted": '"cat"\n"dog"\n""\n"żal"\n"# the end, at last"',
    "quoted columns": '"cat","small, furry"\r\n"dog","says ""woof"""\r\n"żal","1"\r\n"ice cream",2\r\n"",""',
    "quoted count first": '"","word"\n"1","cat"\n"2","dog"\n"3","żal"',
    "cell over lines": '"cat","a small\r\nfurry\r\nanimal"\r\ndog,"a ""good""\nboy",2\nżal',
    "stray quotes": 'cat\t"small\ndog\t5"\n"oh\nżal',
    "slashes": "2\ncat\nand/or\ndog\nżal\n",
    "a title": "Village Club Words (2031)\nCAT\nDOG\nŻAL",
    "odd lines": "Pets, and more\ncat,\ndog # a pet\nżal\t3\nLevel 2\nCat\nDog\nŻal",
    "a heading alone": "Word\ncat\ndog\nżal",
    "a heading": "headword,kind,level\ncat,noun,A1\ndog,noun,A1\nżal,verb,A1",
    "the second column": "pos,word,count\nnoun,cat,90\nnoun,dog,40\nverb,żal,12",
    "the surest heading": "Lemma;Word count;Word\nkot;1;cat\npies;2;dog\nżel;3;żal",
    "a qualified heading": "topic|English word\npets|cat\npets|dog\nmoods|żal",
    "a heading over numbers": "Name\tAnzahl\ncat\t0,5\ndog\t1,5\nżal\t2",
    "a heading in another case": "Polski,Español\ncat,gato\ndog,perro\nżal,pena",
    "a heading that names a gloss": "front,meaning\ncat,a pet\ndog,a hound\nżal,regret",
    "titles over a heading": "Vocabulary,,\nMade in 2031,,\n,,\nid,pos,word\n1,n,cat\n2,n,dog\n3,n,żal",
    "a heading that repeats": "word,n\ncat,1\nword,n\ndog,2\nżal,3",
    "a heading with spaces": "pos word count\nnoun cat 9\nnoun dog 4\nverb żal 1",
    "a gap among numbers": "cat,n/a\ndog,2\nżal,3",
    "a total": "cat,1\ndog,2\nżal,3\nTotal,6",
    "a gloss like a heading": "cat,rude word\ndog,a hound\nżal,a regret",
    "row names, as R writes them": '"word","n"\n"1","cat",9\n"2","dog",8\n"3","żal",7',
    "no heading": "cat,gato\ndog,perro\nżal,pena",
    "a heading alone, in another language": "Palabra\ncat\ndog\nżal",
    "times first": "2031-01-01T12:00,cat\n2031-01-02T12:00,dog\n2031-01-03T12:00,żal",
    "codes first": "A1,cat,noun\nA1,dog,noun\nB2,żal,noun",
    "tags": "cat,noun,pet,easy\ndog,noun,pet,easy\nżal,noun,mood,hard",
    "some glosses": "cat\ndog,a hound\nżal,regret\ncat\ndog",
    "a phrase in a table": "ice cream,2\ncat,3\ndog,4\nżal,5",
    "a phrase with a count": "word count\ncat 9\nice cream 7\ndog 4\nżal 1",
    "glosses": "cat A word for a small, furry pet\ndog (informal) a kind of hound\nżal Regret",
    "glosses under a title": "Village club words\nCAT a pet [n -S]\nDOG a hound\nŻAL regret",
    "glosses with a comma each": "CAT A pet, small\nDOG A hound, or cur\nŻAL regret, sorrow",
    "spaces after commas": "n, pos, word\n1, noun, cat\n2, noun, dog\n3, noun, żal",
    "signs among the words": "(\n[\ncat\ndog\nżal",
    "several senses": "CAT a pet\nCAT a whip\nDOG a hound\nDOG to follow about\nŻAL a regret",
    "dashes": "cat - a pet\nhot dog - a snack\ndog - a hound\nżal - regret",
    "colons": "cat: a pet\ndog: a hound, or cur\nżal: regret",
    "sounds": "cat  K AE1 T\ncat(1)  K AA1 T\ndog  D AO1 G\nżal  ZH AA1 L",
    "bullets": "words:\n  - cat\n  - dog\n  - ice cream\n  - żal",
    "Markdown": "| Word | Meaning |\n|---|---|\n| cat | a pet |\n| dog | a hound |\n| żal | regret |",
    "one line": "cat, dog, ice cream,żal,\n",
    "one quoted line": "'cat'; \"dog\"; 'żal'",
    "records under other names": json.dumps(
        [{"pos": "n", "Headword": each} for each in ("cat", "dog", "żal")]
    ),
    "Hunspell with no flags": "3\n\tMade by nobody\ncat\ndog\nżal",
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_a_list_gives_the_words_that_were_meant(tmp_path, text):
    assert words_of(read(tmp_path, text)) == "CAT DOG ŻAL"


@pytest.mark.parametrize("name", ["mine.txt", "mine.csv"])
def test_word_is_a_word_too(tmp_path, name):
    assert words_of(read(tmp_path, "word\ngame", name)) == ("GAME" if name.endswith("csv") else "GAME WORD")
    assert words_of(read(tmp_path, "word\ngame\nword", name)) == "GAME WORD"
    assert words_of(read(tmp_path, "word,9\ngame,3", name)) == "GAME WORD"


PHRASES = "".join(f"{first} {second}\n" for first in ("xe", "máy") for second in ("đạp", "bay", "ôm", "in"))
REFUSED = {
    "broken JSON": ('["cat",\n"dog"', "It starts as JSON, but is not: .* at line 2"),
    "groups": (json.dumps({"pets": ["cat", "dog"], "fruit": ["fig"]}), "unclear whether its JSON's keys"),
    "long groups": (json.dumps({"a": ["a a"] * 30, "b": ["b b"] * 30}), "unclear whether its JSON's keys"),
    "rivals": (json.dumps({"words": ["cat"], "blocked": ["dog"]}), "unclear whether its JSON's keys"),
    "empty records": ("[{}, {}]", "No column of its table holds words"),
    "no list": (json.dumps({"name": "pets", "version": "one"}), "unclear whether its JSON's keys"),
    "deep arrays": ("[" * 2000 + '"cat"' + "]" * 2000, "nested too deeply"),
    "deep objects": ('{"words":' * 2000 + '["cat"]' + "}" * 2000, "nested too deeply"),
    "a huge number": ('["cat", ' + "1" * 5000 + "]", "huge number"),
    "TypeScript": ("export const WORDS = [\n" + '  "cat",\n' * 50 + "]", "It is source code"),
    "Python": ("['cat', 'dog', 'fox', 'owl', 'hen']", "It is source code"),
    "a web page": ("<!DOCTYPE html>\n<pre>\ncat\ndog\nfox\n</pre>", "It is source code"),
    "Hunspell": ("3\ncat/S\ndog/S\nfox", "Hunspell dictionary with flags, as in 'cat/S'.*unmunch"),
    "articles": (
        "der Hund\nder Baum\ndie Maus\ndie Tür",
        "4 rows would give only 2 words.*take out their spaces",
    ),
    "wrapped under a title": ("Words\nfox, cat, owl, dog\nmole, ant, bee, horse", "many words each"),
    "an empty column": ("pos,word,count\nnoun,,3\nverb,,2", "It holds no word"),
    "no such column": ("pos,count\nnoun,3\nverb,2", "No column of its table holds words"),
    "only a heading": ("pos,word,count", "It holds no word"),
    "phrases in a column": (PHRASES.replace("\n", "\ta gloss\n"), "mostly no words, such as 'xe đạp'"),
    "dates first": ("Jun 1 cat\nJun 2 dog\nJun 3 fox\nJun 4 owl", "4 rows would give only 1 word"),
    "XML": ("<words>\n<w>cat</w>\n<w>dog</w>\n</words>", "mostly no words"),
    "tags first": ("noun,cat\nnoun,dog\nverb,run", "3 rows would give only 2 words.*headings with 'word'"),
    "wrapped with commas": ("fox, cat, owl, dog,\nmole, ant, bee, horse,\nrat", "many words each"),
    "groups on lines": ("Pets\ncat, dog, rat\nFruit\nfig, pear, plum\nThe end\nBye", "mostly no words"),
    "marks of another script": ("किताब\nपानी\nघर", "mostly no words, such as 'किताब'"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_any_other_is_refused_with_the_cause_and_the_way_out(tmp_path, text, cause):
    with pytest.raises(Malformed, match=f"mine.txt: .*{cause}.*@read-as 1.2"):
        read(tmp_path, text)


# Each with the line that its refusal quotes, and the first words of its lines.
ONLY_SPACES = {
    "three a line": ("fox cat owl\nant bee hen\nrat elk yak", "fox cat owl", "ANT FOX RAT"),
    "in capitals": ("FOX CAT\nANT BEE", "FOX CAT", "ANT FOX"),
    "lined up": ("fox    cat   owl\nhorse  bee   hen", "fox cat owl", "FOX HORSE"),
    "numbered": ("1. fox cat\n2. ant bee", "fox cat", "ANT FOX"),
    "in order": ("aa ab ad ae\nag ah ai al", "aa ab ad ae", "AA AG"),
    "with no case": ("שלום עולם\nבוקר טוב", "שלום עולם", "בוקר שלומ"),
    "with hard spaces": ("fox\u00a0cat\nant\u00a0bee", "fox cat", "ANT FOX"),
    "one line": ("cat dog fox", "cat dog fox", "CAT"),
    "phrases": ("new moon\nhot dog", "new moon", "HOT NEW"),
    "phrases that start with a capital": ("New moon\nHot dog", "New moon", "HOT NEW"),
    "names": ("New York\nSan Marino", "New York", "NEW SAN"),
    "phrases that start alike": (PHRASES, "xe đạp", "MÁY XE"),
    "phrases under a title": ("word list\n" + PHRASES, "xe đạp", "MÁY XE"),
    "phrases with counts": ("new moon 12\nhot dog 3", "new moon 12", "HOT NEW"),
    "phrases among words": ("cat\nice cream\nhot dog\ndog\nnew moon", "ice cream", "CAT DOG HOT ICE NEW"),
    "glosses in the same case": ("cat a small pet\ndog a hound", "cat a small pet", "CAT DOG"),
    "one phrase among glosses": (
        "CAT a pet\nHOT DOG a snack\nFOX a wild dog",
        "HOT DOG a snack",
        "CAT FOX HOT",
    ),
    "a block list": ("@subtract-from base\ncat  dog\nfox  owl", "cat dog", "DOG OWL"),
}


@pytest.mark.parametrize(("text", "line", "words"), ONLY_SPACES.values(), ids=ONLY_SPACES)
def test_words_that_only_spaces_part_need_the_one_directive_that_the_refusal_names(
    tmp_path, text, line, words
):
    base = "cat\ndog\nfox\nowl"
    with pytest.raises(Malformed, match=f"Only spaces part the words of '{line}'") as refusal:
        read(tmp_path, text, base=base)
    (directive,) = re.findall(r"@[\w-]+", refusal.value.detail)
    assert words_of(read(tmp_path, f"{directive}\n{text}", base=base)) == words


def test_many_words_between_dashes_are_refused_and_the_directive_reads_the_first(tmp_path):
    text = "fox - cat - owl - horse\nant - bee - mouse - elk"
    with pytest.raises(Malformed, match="many words each"):
        read(tmp_path, text)
    assert words_of(read(tmp_path, f"@first-word\n{text}")) == "ANT FOX"


def test_one_doubtful_line_is_found_in_a_long_list(tmp_path):
    lines = [f"{''.join(letters)} a thing" for letters in product("ABCDEFGHIJKLMNOP", repeat=3)]
    lines[2001] = "ice cream"
    with pytest.raises(Malformed, match="'ice cream'"):
        read(tmp_path, "\n".join(lines))


def test_a_title_does_not_make_the_last_word_of_each_line_the_list(tmp_path):
    with pytest.raises(Malformed, match=r"Only spaces part the words of 'fox cat'.*column 2 alone"):
        read(tmp_path, "Spelling words\nfox cat\nant bee")


def test_the_heading_that_a_refusal_asks_for_ends_it(tmp_path):
    assert words_of(read(tmp_path, "pos,word\n" + REFUSED["tags first"][0])) == "CAT DOG RUN"
    assert words_of(read(tmp_path, "word\tmore\n" + PHRASES.replace(" ", "\t"))) == "MÁY XE"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-1"])
def test_the_recipe_expands_a_hunspell_dictionary(tmp_path, encoding):
    affixes = f"SET {encoding}\nFORBIDDENWORD X\nSFX A Y 1\nSFX A 0 ar .\n"
    (tmp_path / "sv_SE.aff").write_text(affixes, encoding)
    (tmp_path / "sv_SE.dic").write_text("3\nhund/A\nbåt/A\nhunnd/X\n", encoding)
    (recipe,) = [block for block in blocks(ROOT / "docs/word-lists.md", "sh") if "unmunch" in block]
    recipe = recipe.replace("-f UTF-8", f"-f {encoding}")
    subprocess.run(["sh", "-ec", recipe], cwd=tmp_path, check=True, env={"PATH": os.environ["PATH"]})
    assert load_dictionary(tmp_path / "lists/swedish.txt").words == {"HUND", "HUNDAR", "BÅT", "BÅTAR"}
    with pytest.raises(Malformed) as refusal:
        read(tmp_path, "1\nhund/A", "sv_SE.dic")
    told = refusal.value.detail.replace("X", "sv_SE").replace("ENCODING", encoding)
    assert re.search("unmunch .*-L", recipe)[0] in told


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a\n" * 4_000_001, "4,000,000 lines"),
        ("\n" * 5_000_000, "4,000,000 lines"),
        ("a\r" * 4_000_001, "4,000,000 lines"),
        ("a," * 4_000_001, "4,000,000 entries"),
        ("[" + "[]," * 2_000_001 + "[]]", "4,000,000 commas and brackets"),
        ("cat,1\ndog" + "," * 100_001, "100,000 characters"),
    ],
    ids=range(6),
)
def test_the_limits(tmp_path, text, limit):
    path = folder_of(tmp_path, {"mine.txt": text}) / "mine.txt"
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match=f"over the limit of {limit}"):
            load_dictionary(path)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_words_may_be_one_of_many_headwords(tmp_path):
    headwords = ["words", *map("".join, product("abcdefghijklmnopqrst", repeat=3))]
    own = read(tmp_path, json.dumps({word: ["a", "meaning"] for word in headwords}))
    assert own.dictionary.words == set(map(str.upper, headwords))


def test_an_affix_file_is_no_list(tmp_path):
    folder = folder_of(tmp_path, {"en.dic": "2\ncat\nugh\n", "en.aff": "SET UTF-8\nSFX S Y 1\n"})
    assert [each.words for each in load_folder(folder)] == [{"CAT", "UGH"}]
    with pytest.raises(Malformed, match="affix rules, and is no word list"):
        load_dictionary(folder / "en.aff")


def test_other_files_are_called_dic_too(tmp_path):
    assert words_of(read(tmp_path, "cat K AE T\ndog D AO G", "sounds.dic")) == "CAT DOG"


@pytest.mark.parametrize(
    ("entries", "phrases"),
    [
        *(
            (f"cat\ndog{column}", 0)
            for column in ("\trude word", ", rude", " ;x", " # rude", " 12", " 0.5 mild")
        ),
        ("dog breath\ncat\ndog\u00a0days\t3\ndog 2day\ndog - a mutt", 4),
        ('"dog breath",1\n"cat",2', 1),
        ('["dog breath", "cat"]', 1),
        ("2 dog 1 cup\ncat\ncat", 1),
        ("3 cat\n2 dog breath\n1 cat", 1),
        ("@ss\ncat\n@$$\ndog#it", 0),
    ],
)
def test_a_phrase_removes_nothing(tmp_path, entries, phrases):
    own = read(tmp_path, f"@subtract-from base\n{entries}", base="cat\ndog\ncup\nbreath")
    left = "BREATH CUP" if entries.startswith("cat") else "BREATH CUP DOG"
    assert (words_of(own), sum(len(each.split()) > 1 for each in own.read.skipped)) == (left, phrases)
