<?php

namespace App\Http\Controllers;

use App\Quote;

class QuoteController
{
    public function show(int $count): array
    {
        $quote = new Quote($count);

        return ['cents' => $quote->total(), 'currency' => env('CURRENCY', 'EUR')];
    }
}
