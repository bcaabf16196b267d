FROM python:3.12-slim
WORKDIR /app
COPY . .
RUN pip install . uvicorn
EXPOSE 8000
CMD ["uvicorn", "lending.api.app:app", "--host", "0.0.0.0"]
