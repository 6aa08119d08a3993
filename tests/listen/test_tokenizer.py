from dealerassist.listen.model import TOKENIZER
from dealerassist.listen.recogniser import Tokenizer
from tests.listen.recordings import need_model


def test_words_and_names_are_split_as_the_tokenizers_library_splits_them():
    tokenizer = Tokenizer(need_model()[TOKENIZER])
    assert tokenizer.encode("Zoë. 伟.") == [17421, 30083, 29889, 29871, 231, 191, 162, 29889]
    assert tokenizer.encode("Raise to 200.") == [6981, 895, 304, 29871, 29906, 29900, 29900, 29889]
    assert [tokenizer.piece(token) for token in (922, 271, 32100)] == [" Se", "at", "<>"]
