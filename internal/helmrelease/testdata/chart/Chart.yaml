apiVersion: v2
name: sample
version: 1.2.3
