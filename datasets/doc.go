// Package datasets provides data to try the models on.
//
// The bundled examples are model-written and model-labelled. They show how the
// toolkit works; scores on them are no evidence of anything. The real corpora
// are downloaded on request, or read from the folder that SCRIPTMODEL_DATA
// names.
package datasets
