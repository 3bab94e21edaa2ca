/** What the formats with typed values share: conversion to the declared columns, and the fate of rows that fail it. */
package dev.tarn.connectors.values;
