// swift-tools-version:5.10
import PackageDescription

let package = Package(
    name: "ParcelKit",
    products: [.library(name: "ParcelKit", targets: ["ParcelKit"])],
    targets: [.target(name: "ParcelKit")]
)
