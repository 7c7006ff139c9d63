FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --constraint requirements.txt ".[mitigation,postgres]" \
    && useradd --system --uid 10001 evenhand \
    && install -d -o evenhand -m 700 /data

USER evenhand
WORKDIR /data
ENV EVENHAND_DATA_DIR=/data
EXPOSE 8000
ENTRYPOINT ["evenhand"]
CMD ["serve", "--host", "0.0.0.0"]
