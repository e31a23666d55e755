"""The organisers' log, in words."""

from ginrummy_client import Act
from ginrummy_rules.notation.counts import counted

_DEEDS = {
    "appointed": "made {who} an organiser",
    "dismissed": "made {who} no longer an organiser",
    "banned": "banned {who}",
    "unbanned": "let {who} back in",
    "renamed": "renamed {who}",
    "issued_code": "made a sign-in code for {who}",
    "reset_token": "replaced the tokens of {who}",
    "invited": "made {detail}",
    "invitation_revoked": "revoked the invitation {detail}",
    "aborted": "aborted match {match}, {who}",
    "voided": "voided match {match}, {who}",
    "report_confirmed": "confirmed match {match}, {who}",
    "report_declined": "turned down match {match}, {who}",
    "tournament_cancelled": "cancelled tournament {detail}, by {who}",
}


def act_sentence(act: Act) -> str:
    deed = _DEEDS.get(act.kind, "did something that needs a newer ginrummy")
    deed += ", who was {detail}" if act.kind == "renamed" and act.detail else ""
    detail = counted(int(act.detail), "invitation") if act.kind == "invited" else act.detail
    who = " against ".join(each.label for each in act.members)
    by = act.organiser.label if act.organiser else "The host"
    return f"{by} {deed.format(who=who, detail=detail, match=act.match_id)}."
