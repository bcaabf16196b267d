export function oldUpload(): void {}
