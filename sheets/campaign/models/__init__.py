from sheets.campaign.models.dossier import Page, Picture, Showing
from sheets.campaign.models.seances import Seance

__all__ = [
    "Page",
    "Picture",
    "Seance",
    "Showing",
]
