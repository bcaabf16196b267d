import { checkDependencies as check, json } from "../../../tests/support/catalog.ts";

check("gives a .NET project its central and locked versions, whatever the case of a name", {
  "Directory.Packages.props": `<Project><PropertyGroup><V>2.0</V></PropertyGroup><ItemGroup>
    <PackageVersion Include="serilog" Version="$(V)" /><PackageVersion Include="B" Version="1" /></ItemGroup></Project>`,
  "a/a.csproj": `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
    <PackageReference Include="Serilog" />
    <PackageReference Include="B" VersionOverride="3"><PrivateAssets>all</PrivateAssets></PackageReference>
    <ProjectReference Include="..\\c\\C.csproj" /></ItemGroup></Project>`,
  "a/packages.lock.json": json({ dependencies: { "net9.0": { SERILOG: { type: "Direct", resolved: "2.0.1" } } } }),
}, ["a: Serilog 2.0 runtime -> 2.0.1", "a: B 3 build", "a: C - runtime -> local"]);
