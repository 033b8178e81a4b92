- id: kafka.strimzi.io/KafkaBridge/testdata/healthy.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
- id: kafka.strimzi.io/KafkaBridge/testdata/degraded.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
- id: kafka.strimzi.io/KafkaConnect/testdata/healthy.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
- id: kafka.strimzi.io/KafkaConnect/testdata/degraded.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
- id: kafka.strimzi.io/KafkaConnector/testdata/healthy.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
- id: kafka.strimzi.io/KafkaConnector/testdata/progressing_noStatus.yaml
  reason: The object has a deletionTimestamp, so it is Terminating whatever its status says.
