import pytest

from ginrummy_rules import (
    BigGin,
    Discard,
    Draw,
    Knock,
    Malformed,
    Pass,
    Resign,
    Show,
    Take,
    parse_cards,
)
from ginrummy_rules.cards import pack, spell
from ginrummy_rules.notation.moves import parse_move, spell_move
from tests.support.cards import card, cards, melds


@pytest.mark.parametrize(
    "typed",
    [
        "4h Ts Jc Ad Jk",
        "4H 10S jC aD JOKER",
        "4♥ 10♠ J♣ A♦ joker",
        "4 ♥ T ♠ J ♣ A ♦ jk",
        "♥4 ♠10 ♣J ♦A Jk",
        "4♡ T♤ J♧ A♢ Jk",
        "4♥\ufe0f 10♠\ufe0f J♣\ufe0f A♦\ufe0f 🃏",
        "4h,Ts, Jc ,Ad,Jk,",
        "4hTsJcAdJk",
        "4♥10♠J♣A♦joker",
        "♥4♠10♣J♦AJk",
        " 4h\tTs\u00a0Jc\nAd  Jk\r\n",
        "four of hearts, Ten of Spades, the jack of clubs, ace diamonds and joker.",
        "4 of hearts 10 of ♠ J of club ace_of_diamonds Jk",
        "['4h', 'Ts', 'Jc', 'Ad', 'Jk']",
        "“4h Ts” (Jc) {Ad} «Jk»",
        "４ｈ，１０ｓ、Ｊｃ\u3000Ａｄ Ｊｋ",
    ],
)
def test_cards_are_read_in_every_spelling(typed):
    assert spell(parse_cards(typed)) == "4h Ts Jc Ad Jk"


def test_melds_may_stand_in_brackets_of_their_own():
    assert melds("(4h 5h 6h) [9c, 9d, 9s] Kd") == melds("4h 5h 6h / 9c 9d 9s / Kd")
    assert melds("[4h] [5h] [6h]") == (cards("4h 5h 6h"),)


def test_every_card_reads_back():
    assert parse_cards(spell(pack(2))) == parse_cards(spell(pack(2)).replace(" ", "")) == pack(2)


@pytest.mark.parametrize("word", ["1h", "11s", "4x", "4", "h", "4h5", "♥", "İ", "ten", "kings"])
def test_what_is_no_card_is_quoted(word):
    with pytest.raises(Malformed, match=f"'{word}' is not a card"):
        parse_cards(f"Ac, {word}, 2c")


@pytest.mark.parametrize(
    "move",
    [
        *(Pass(), Draw(), Take(), Resign(), BigGin(), Show(), Show(())),
        *(Discard(card("Jk")), Knock(card("Kd")), Knock(card("Kd"), ())),
        Knock(card("Kd"), melds("Jk 5h 6h / 9c 9d 9s")),
        BigGin(melds("4h 5h 6h / 9c 9d 9s")),
        Show((), cards("7h")),
        Show(melds("2s 3s 4s"), cards("7h 8h")),
    ],
    ids=spell_move,
)
def test_a_move_reads_back_in_any_case_and_spacing(move):
    words = spell_move(move)
    for typed in (words, words.upper(), words.replace(" ", ""), f" {words.replace(' ', '  ')} "):
        assert parse_move(typed).move == move


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("discrad Kd", "Did you mean 'discard'"),
        ("drawn", "'drawn' is not a move"),
        ("gin Kd", "Gin is written as a knock"),
        ("knock", "Name the card to discard"),
        ("discard Kd Qd", "Name one card"),
        ("pass Kd", "Nothing follows pass"),
        ("", "The move is empty"),
    ],
)
def test_what_is_no_move_says_why(typed, said):
    with pytest.raises(Malformed, match=said):
        parse_move(typed)
