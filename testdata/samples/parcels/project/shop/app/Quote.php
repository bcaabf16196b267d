<?php

namespace App;

/** What a customer would pay for some parcels. */
final class Quote
{
    private const CENTS_EACH = 450;

    public function __construct(private int $count)
    {
    }

    public function total(): int
    {
        return $this->count * self::CENTS_EACH;
    }
}
