using Labels;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddSingleton(new LabelPrinter(Environment.GetEnvironmentVariable("DEPOT") ?? "main"));

var app = builder.Build();
app.MapControllers();
app.Run();
