package parcels

import org.springframework.stereotype.Component

/** Charges for each kilogram that is begun, so a heavy parcel costs more. */
@Component
class WeightTariff(private val centsPerKilogram: Int = 150) : Tariff {
    override fun priceOf(grams: Int): Int = grams.toKilograms() * centsPerKilogram
}

private fun Int.toKilograms(): Int = (this + 999) / 1000
