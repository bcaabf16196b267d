package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WeightTariffTest {
    @Test
    void roundsUp() {
        assertEquals(200, new WeightTariff(100).priceOf(1001));
    }
}
