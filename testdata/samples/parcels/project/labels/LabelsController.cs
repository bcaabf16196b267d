using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Labels;

[ApiController]
[Route("api/[controller]")]
public class LabelsController(LabelPrinter printer) : ControllerBase
{
    [Authorize]
    [HttpGet("{code}")]
    public string Get(string code) => printer.Print(code);
}
