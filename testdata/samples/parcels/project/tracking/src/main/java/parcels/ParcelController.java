package parcels;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/parcels")
public class ParcelController {
    private final ParcelRepository parcels;
    private final Tariff tariff;

    public ParcelController(ParcelRepository parcels, Tariff tariff) {
        this.parcels = parcels;
        this.tariff = tariff;
    }

    @GetMapping("/{code}/price")
    public int price(@PathVariable String code) {
        Parcel parcel = parcels.findById(code).orElseThrow();
        return tariff.priceOf(parcel.getGrams());
    }
}
