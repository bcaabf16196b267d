extension ParcelClient {
    /// Whether the parcel has arrived.
    public func isDelivered(_ code: String) async throws -> Bool {
        try await status(of: code) == "delivered"
    }
}
