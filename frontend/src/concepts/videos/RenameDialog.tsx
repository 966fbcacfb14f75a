import { useMutation, useQuery } from "@tanstack/react-query";
import { ChessKnight } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { count, formatSpan } from "../../hierarchy/format";
import { Dialog, Failure, Loading, Picture } from "../../ui";
import "../../search/search.css";

type Member = Schemas["Member"];

export const TYPE_ROUTE = "/api/v1/concept-types/{checkpoint}/{concept_type}";
const LONGEST_NAME = 300;

const keyOf = (member: Member) => `${member.analysis_id}/${member.concept_id}`;

/** Shows every concept that the name would go on, and lets any be left out. */
export function RenameDialog(props: { type: Schemas["TypeSummary"]; onClose: () => void }) {
  const { type, onClose } = props;
  const params = { path: { checkpoint: type.checkpoint, concept_type: type.concept_type } };
  const [name, setName] = useState(type.name);
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const { data, error, refetch } = useQuery({
    queryKey: ["members", params],
    queryFn: () => unwrap(api.GET(`${TYPE_ROUTE}/members`, { params })),
    gcTime: 0,
  });
  const members = data?.items ?? [];
  const included = (member: Member) => !member.yours && (chosen[keyOf(member)] ?? !member.left_out);
  const rename = useMutation({
    mutationFn: () => {
      const leave_out = members
        .filter((member) => !member.yours && !included(member))
        .map(({ analysis_id, concept_id }) => ({ analysis_id, concept_id: concept_id! }));
      return unwrap(api.PUT(TYPE_ROUTE, { params, body: { name, leave_out } }));
    },
    onSuccess: async () => {
      await queryClient.invalidateQueries({ queryKey: ["concept-types"] });
      onClose();
    },
    onError: () => refetch(),
  });
  const renamed = members.filter(included).length;

  return (
    <Dialog wide title={`Rename “${type.name}”`} onClose={onClose}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate();
        }}
      >
        <input
          className="grow"
          aria-label="Name"
          required
          maxLength={LONGEST_NAME}
          value={name}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setName(event.target.value)}
        />
        <button className="button primary" disabled={!renamed || rename.isPending}>
          Rename {count(renamed, "concept")}
        </button>
      </form>
      <p className="muted small">
        Untick any that should keep its caption. What you analyse later gets the name too.
      </p>
      {rename.error && <Failure error={rename.error} />}
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      <ul className="hits bare-list" aria-label="Members">
        {members.map((member) => (
          <li key={keyOf(member)}>
            <label className="hit">
              <input
                type="checkbox"
                checked={included(member)}
                disabled={member.yours}
                onChange={({ target }) => setChosen({ ...chosen, [keyOf(member)]: target.checked })}
              />
              <Picture
                src={member.thumbnail}
                icon={type.kind === "chess" ? ChessKnight : undefined}
              />
              <span className="grow">
                <b className="two-lines">{member.caption}</b>
                <span className="facts">
                  <span className="one-line">{member.title}</span>
                  <time>{formatSpan(member, type.kind === "chess" ? "ply" : "second")}</time>
                  {member.yours && <span>Your own caption, which stays</span>}
                </span>
              </span>
            </label>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
