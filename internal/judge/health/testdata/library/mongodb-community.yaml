- case: MongoDBCommunity, running
  expect: Current
  object:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: {generation: 1}
    spec: {members: 3, version: 8.0.4}
    status: {phase: Running, currentMongoDBMembers: 3, version: 8.0.4}
- case: MongoDBCommunity, on the old version
  expect: InProgress
  object:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: {generation: 1}
    spec: {members: 3, version: 8.0.4}
    status: {phase: Running, currentMongoDBMembers: 3, version: 7.0.9}
- case: MongoDBCommunity, scaling
  expect: InProgress
  object:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: {generation: 1}
    spec: {members: 3, version: 8.0.4}
    status: {phase: Running, currentMongoDBMembers: 2, version: 8.0.4}
- case: MongoDBCommunity, pending
  expect: InProgress
  object:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: {generation: 1}
    spec: {members: 3, version: 8.0.4}
    status: {phase: Pending}
- case: MongoDBCommunity, failed
  expect: Failed
  object:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: {generation: 1}
    spec: {members: 3, version: 8.0.4}
    status: {phase: Failed}
