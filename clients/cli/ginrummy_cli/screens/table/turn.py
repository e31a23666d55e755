"""One decision at the table: what is chosen so far, what to say about it, and which keys act."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ginrummy_cli.screens.base.screen import PAIRED, Key
from ginrummy_cli.screens.drawing.table_layout import DrawSource
from ginrummy_cli.screens.table.card_input import CardInput
from ginrummy_cli.text.hints import gin_passed_up
from ginrummy_client import Update
from ginrummy_rules import (
    BigGin,
    Card,
    Choice,
    Discard,
    Draw,
    Knock,
    Move,
    Pass,
    Show,
    Take,
    arrange,
)
from ginrummy_rules.findings import Hint
from ginrummy_rules.play.legality import knock_on_ten_hint


class _Question(NamedTuple):
    move: Move
    words: str
    yes: str


class Turn:
    """Nothing is chosen at first, so Enter alone never moves, except to play the best defence."""

    def __init__(
        self,
        update: Update,
        row: Callable[[], list[Card]],
        play: Callable[[Move], None],
        change_melds: Callable[[Choice], None],
        aids: bool,
    ) -> None:
        self.update, self._view = update, update.view
        self._row, self._play, self._change_melds = row, play, change_melds
        self.aids = aids
        self._choices = {choice.move: choice for choice in update.choices}
        self._card_input = CardInput(update.view.rules)
        self._asked: _Question | None = None
        self._questioned: set[Move] = set()
        self.is_waiting = False  # For the tutor.
        self.hint: Hint | None = None
        self.source: DrawSource | None = None
        self._would_pass = False
        self.card: Card | None = None
        self.showing = self._choices.get(Show())  # A knock or a defence, waiting for a yes.
        self.remark = ""
        # The deadwood that each card leaves.
        self.leaves = {
            choice.move.card: choice.deadwood or 0
            for choice in update.choices
            if isinstance(choice.move, Discard | Knock)
        }
        best = update.choices[0]
        self._knock = best if isinstance(best.move, Knock | BigGin) else None
        self._gin = best if self._knock and not best.deadwood else None

    def can_knock_with(self, card: Card) -> bool:
        return Knock(card) in self._choices

    def prompt(self) -> str:
        if self.remark:
            return self.remark
        if self.is_waiting:
            return "The tutor is looking…"
        if self._asked:
            return self._asked.words
        if self.showing:
            return self._showing_prompt(self.showing)
        return self._discard_prompt() if self.leaves or self._knock else self._draw_prompt()

    def keys(self) -> list[Key]:
        gin = [Key("g", f"go {self._gin_name}", self._go_gin)] if self._gin else []
        back = Key("escape", "back", self._clear)
        if self.is_waiting:
            return []
        if asked := self._asked:
            again = Key("escape", "try again", self._clear)
            return [*gin, Key("y", asked.yes, partial(self._play, asked.move)), again]
        if showing := self.showing:
            show = partial(self._play, showing.move)
            change = Key("m", "change the melds", partial(self._change_melds, showing))
            if isinstance(showing.move, Show):
                return [Key("enter", "show these", show), change]
            label = "knock" if showing.deadwood else "go gin"
            unlisted = [Key("n", "", show), *(key._replace(label="") for key in gin)]
            unlisted += [Key("left", "", partial(self._step, -1)), Key("right", "", self._step)]
            return [Key("enter", label, show), *unlisted, change, back]
        if self.leaves or self._knock:
            return self._discard_keys(gin)
        return self._draw_keys()

    def question(self, move: Move, words: str, yes: str) -> None:
        """Holds a move back until the player says that they mean it."""
        self._asked, self.showing, self.source = _Question(move, words, yes), None, None
        self._questioned.add(move)

    def insists(self, move: Move) -> bool:
        return move in self._questioned

    def takes(self, character: str) -> bool:
        """Hears of each key, and takes one that is part of a card's name."""
        self.remark = ""
        was_queen = self._card_input.typed == "q"
        if Show() in self._choices or not self._card_input.feed(character):
            return was_queen and character == "u"  # Whoever types "quit" does not mean to take.
        self._asked, self.showing, self._would_pass = None, None, False
        named, pile = self._card_input.card, self._view.table.pile
        if Take() in self._choices:
            self.source = "pile" if named == pile[-1] else None
        elif self.leaves:
            meant = self._card_input.among(self._view.cards)
            self.card = None
            if len(meant) == 1:
                self._choose(meant[0])
            elif meant:
                self.remark = f"Which one: {' or '.join(map(str, meant))}? Type its suit."
            else:
                self.remark = f"You do not hold {named or 'that card'}."
        return True

    def click_card(self, card: Card) -> None:
        self.remark = ""
        if isinstance(self.showing and self.showing.move, Show):
            return
        if not self.leaves:
            self.remark = f"Not yet. {self._draw_prompt()}"
        elif card == self.card and not (self._asked or self.showing):
            self._enter()
        else:
            self._clear()
            self._choose(card)

    def click_source(self, source: DrawSource) -> None:
        self.remark = ""
        move = Draw() if source == "stock" else Take()
        if move in self._choices:
            self._play(move)
        elif source == "pile" and self.card and not (self._asked or self.showing):
            self._enter()

    def suggest(self, move: Move, sentence: str) -> None:
        """Chooses the move, so that Enter plays it."""
        self._clear()
        if isinstance(move, Discard | Knock):
            self.card = move.card
        if isinstance(move, Knock | BigGin):
            self.showing = self._choices.get(move)
        self.source = "stock" if move == Draw() else "pile" if move == Take() else None
        self._would_pass, self.remark = move == Pass(), sentence

    @property
    def _gin_name(self) -> str:
        return "big gin" if BigGin() in self._choices else "gin"

    def _draw_prompt(self) -> str:
        view = self._view
        top = view.table.pile[-1] if view.table.pile else None
        if view.phase == "first_draw" or top is None:
            return "Your turn. Draw a card from the stock."
        if view.phase == "last_discard":
            if Take() in self._choices:
                return f"The stock is out. Take {top} and knock, or pass?"
            return f"The stock is out, and {top} does not let you knock."
        melds = arrange((*view.cards, top), view.rules).melds
        fits = ", which melds" if any(top in meld for meld in melds) else ""
        if view.phase == "offer":
            return f"Your turn. Take the upcard {top}{fits}, or pass?"
        return f"Your turn. Draw from the stock, or take {top}{fits}?"

    def _discard_prompt(self) -> str:
        card = self.card
        if self._gin:
            return f"You have {self._gin_name}! Press g to win the hand."
        if not self.aids:
            return f"Discard {card}?" if card else "Choose a card to discard."
        if card:
            knock = " You can knock with that." if self.can_knock_with(card) else ""
            return f"Discarding {card} leaves {self.leaves[card]} deadwood.{knock}"
        if self._knock:
            or_else = ", or discard and play on" if self._view.phase == "discard" else ""
            return f"You can knock with {self._knock.deadwood} deadwood{or_else}."
        return "Choose a card to discard. Under each is the deadwood that it leaves."

    def _showing_prompt(self, showing: Choice) -> str:
        if isinstance(showing.move, Knock):
            how = f"knock with {showing.deadwood} deadwood" if showing.deadwood else "go gin"
            return f"Discard {showing.move.card} and {how}?"
        if isinstance(showing.move, Show):
            return f"Your opponent has knocked. Your best defence leaves {showing.deadwood}."
        return "Show these melds for big gin?"

    def _draw_keys(self) -> list[Key]:
        ways: dict[Move, tuple[str, str]] = {
            Draw(): ("space", "draw from the stock"),
            Take(): ("u", "take the upcard"),
            Pass(): ("p", "pass"),
        }
        keys = [Key(*ways[move], partial(self._play, move)) for move in self._choices]
        if source := self.source:
            label = "draw" if source == "stock" else "take"
            keys.append(Key("enter", label, partial(self.click_source, source)))
        elif self._would_pass:
            keys.append(Key("enter", "pass", partial(self._play, Pass())))
        return [*keys, *(Key(key, "", partial(self._point, key)) for key in ("left", "right"))]

    def _discard_keys(self, gin: list[Key]) -> list[Key]:
        keys = [
            Key("left", PAIRED, partial(self._step, -1)),
            Key("right", "choose" if self.card else "choose, or type its name", self._step),
        ]
        if self.card:
            label = "discard" if Discard(self.card) in self._choices else "knock"
            keys += [Key("enter", label, self._enter), Key("escape", "", self._clear)]
        label = "" if not self._knock else "choose melds" if gin else "knock"
        return [*gin, *keys, Key("n", label, self._offer_knock), Key("backspace", "", self._clear)]

    def _point(self, key: str) -> None:
        sources: list[DrawSource] = ["stock"] if Draw() in self._choices else []
        sources += ["pile"] if Take() in self._choices else []
        self.source = sources[0 if key == "left" else -1] if sources else None

    def _step(self, by: int = 1) -> None:
        self.showing = None
        row = [card for card in dict.fromkeys(reversed(self._row())) if card in self.leaves][::-1]
        if self.card in row:
            self.card = row[(row.index(self.card) + by) % len(row)]
        elif row:
            self.card = row[-1 if by < 0 else 0]

    def _choose(self, card: Card) -> None:
        if card in self.leaves:
            self.card = card
        elif card == self._view.table.just_taken:
            self.remark = f"You have just taken {card}, so it cannot go back this turn."
        else:
            self.remark = f"You must knock, and discarding {card} leaves too much deadwood."

    def _clear(self) -> None:
        self.card, self._asked, self.showing = None, None, self._choices.get(Show())

    def _enter(self) -> None:
        assert self.card
        if Discard(self.card) not in self._choices:
            self._offer_knock()
        else:
            self._unless_gin(Discard(self.card))

    def _unless_gin(self, move: Move) -> None:
        """Plays a move, but asks first if it passes up gin."""
        gin = gin_passed_up(move, self._view)
        if gin and isinstance(move, Discard):
            words = f"You have {gin}! Discard {move.card} and play on instead?"
            self.question(move, words, "discard it")
        elif gin:
            words = f"You have {gin}! Knock with {self._choices[move].deadwood} deadwood instead?"
            self.question(move, words, "knock anyway")
        else:
            self._play(move)

    def _go_gin(self) -> None:
        assert self._gin
        chosen = self._choices.get(Knock(self.card)) if self.card else None
        as_good = chosen and not chosen.deadwood and isinstance(self._gin.move, Knock)
        self._play(chosen.move if chosen and as_good else self._gin.move)

    def _offer_knock(self) -> None:
        self.showing = self._choices.get(Knock(self.card)) if self.card else self._knock
        if self.showing is None:
            limit = self._view.table.hand.knock_limit
            leaves = self.leaves[self.card] if self.card else min(self.leaves.values())
            which = f"Discarding {self.card}" if self.card else "Your best discard"
            self.remark = f"{which} leaves {leaves} deadwood; a knock needs {limit} or less."
            self.remark += knock_on_ten_hint(leaves, limit, self._view.rules)
        elif isinstance(move := self.showing.move, Knock):
            self.card = move.card
            if gin_passed_up(move, self._view):
                self._unless_gin(move)
