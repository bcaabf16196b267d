<p>{{ config('quotes.currency') }}</p>
