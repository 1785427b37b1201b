"""What symbols mean in each kind of diagram. To add a domain, subclass `Domain` and list it here."""

from strokewise.diagram.domains.base import Domain
from strokewise.diagram.domains.flowchart import Flowchart
from strokewise.diagram.domains.form import Form
from strokewise.ink import InkError

DOMAINS: dict[str, Domain] = {"graph": Domain(), "flowchart": Flowchart(), "form": Form()}


def domain_named(name: str) -> Domain:
    if name not in DOMAINS:
        raise InkError(f"{name!r} is not a domain; the domains are {', '.join(DOMAINS)}")
    return DOMAINS[name]
