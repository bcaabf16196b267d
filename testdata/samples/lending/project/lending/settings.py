from functools import lru_cache

from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """What an operator can set."""

    model_config = SettingsConfigDict(env_prefix="LENDING_")

    database_url: str
    loan_days: int = 21
    daily_fine_cents: int = 25


@lru_cache
def get_settings() -> Settings:
    return Settings()
