package parcels;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** One shipment. */
@Entity
public class Parcel {
    @Id
    private String code;
    private int grams;

    public int getGrams() {
        return grams;
    }
}
