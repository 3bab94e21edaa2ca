package dev.tarn.connectors.samples;

import dev.tarn.api.Extractor;
import dev.tarn.api.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.NamespaceContext;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Gives a row for each node that an XPath selects from the root element. A column has the path that is mapped to it, or else its name. */
public final class XmlDomExtractor implements Extractor {
    /** What may lead out of a row: a parent, an axis, a function, or the root. */
    private static final Pattern LEAVES_ROW = Pattern.compile("\\.\\.|::|\\b(id|lang)\\s*\\(|(^|[^\\w./*\\]])/");

    private final String rowPath;
    private final Map<String, String> columnPaths;
    private final Map<String, String> namespaces;

    public XmlDomExtractor(String rowPath, Map<String, String> columnPaths) {
        this(rowPath, columnPaths, Map.of());
    }

    public XmlDomExtractor(
            String rowPath, Map<String, String> columnPaths, @Nullable Map<String, String> namespaceDecls) {
        this.rowPath = rowPath;
        this.columnPaths = columnPaths;
        namespaces = namespaceDecls == null ? Map.of() : namespaceDecls;
    }

    @Override
    public void extract(String file, InputStream content, RowWriter out) throws Exception {
        XmlRecords.requireStrings(out);
        XPath paths = XPathFactory.newDefaultInstance().newXPath();
        paths.setNamespaceContext(new Prefixes());
        Map<String, XPathExpression> columns = new HashMap<>();
        for (String column : out.columns()) {
            columns.put(column, paths.compile(pathOf(column)));
        }
        boolean staysInRow = out.columns().stream().map(this::pathOf).noneMatch(LEAVES_ROW.asPredicate());
        var rows = (NodeList) paths.evaluate(rowPath, parse(content).getDocumentElement(), XPathConstants.NODESET);
        for (int row = 0; row < rows.getLength(); row++) {
            // Java's XPath goes through all of the document before its node, each time. A copy has no document before
            // it.
            Node context =
                    staysInRow && rows.item(row) instanceof Element element ? element.cloneNode(true) : rows.item(row);
            for (Map.Entry<String, XPathExpression> column : columns.entrySet()) {
                var found = (Node) column.getValue().evaluate(context, XPathConstants.NODE);
                out.set(column.getKey(), found == null ? null : XmlRecords.innerXml(found));
            }
            out.emit();
        }
    }

    private String pathOf(String column) {
        return columnPaths.entrySet().stream()
                .filter(mapping -> column.equals(mapping.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(column);
    }

    private static Document parse(InputStream content) throws ParserConfigurationException, SAXException, IOException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        DocumentBuilder parser = factory.newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler());
        return parser.parse(content);
    }

    /** XPath only asks what a prefix stands for. */
    private final class Prefixes implements NamespaceContext {
        @Override
        public String getNamespaceURI(String prefix) {
            return namespaces.getOrDefault(prefix, XMLConstants.NULL_NS_URI);
        }

        @Override
        public @Nullable String getPrefix(String uri) {
            return null;
        }

        @Override
        public Iterator<String> getPrefixes(String uri) {
            return Collections.emptyIterator();
        }
    }
}
