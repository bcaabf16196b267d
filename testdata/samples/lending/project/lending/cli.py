from datetime import date

import click

from .database import open_session
from .loans import fine_for
from .models import Loan


@click.group()
def main():
    """Run the library."""


@main.command()
@click.option("--least", default=1, help="Smallest fine to list, in cents")
def overdue(least):
    """List the members who owe a fine."""
    with open_session() as session:
        for loan in session.query(Loan).filter_by(returned=None):
            if (fine := fine_for(loan, date.today())) >= least:
                click.echo(f"{loan.member}: {fine}")
