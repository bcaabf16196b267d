services:
  api:
    build: .
    ports: ["8000:8000"]
    environment:
      LENDING_DATABASE_URL: postgresql://db/lending
  db:
    image: postgres:17
