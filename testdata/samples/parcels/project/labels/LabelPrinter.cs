using Serilog;

namespace Labels;

/// <summary>Lays out the label of a parcel.</summary>
public class LabelPrinter(string depot)
{
    public string Print(string code)
    {
        Log.Information("Printing {Code}", code);
        return $"{depot}/{code}-{CheckDigit(code)}";
    }

    private static int CheckDigit(string code) => code.Sum(letter => letter) % 10;
}
