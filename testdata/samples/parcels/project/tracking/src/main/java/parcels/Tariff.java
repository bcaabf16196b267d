package parcels;

/** What shipping costs. */
public interface Tariff {
    /** The price in cents. */
    int priceOf(int grams);
}
