import Foundation

public protocol Transport {
    func get(_ path: String) async throws -> String
}

/// Asks the tracking service about parcels.
public struct ParcelClient {
    let transport: Transport

    public func status(of code: String) async throws -> String {
        try await transport.get("/parcels/\(code)")
    }
}
